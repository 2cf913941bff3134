import { Button, Form, Input, InputNumber } from 'antd';
import { type ReactNode, useEffect, useId, useState } from 'react';
import { Page } from '../../../kit/display/Page';
import { Specimen } from '../parts/Specimen';
import styles from './motion.module.css';
import { useText } from './text';

const FIRST_OPTIONS = { from: 0, to: 128_456.8, seconds: 2, decimals: 1, prefix: '', suffix: ' kWh', separator: ',' };
type Options = typeof FIRST_OPTIONS;

const NUMBERS = [
  ['from', { min: -1e12, max: 1e12 }],
  ['to', { min: -1e12, max: 1e12 }],
  ['seconds', { min: 0, max: 60 }],
  ['decimals', { min: 0, max: 6, precision: 0 }],
] as const;

/** Counts whenever it is given a new `options` object. An emptied number field holds null, which counts as zero. */
function CountUp({ options }: { options: Options }): ReactNode {
  const { decimals, prefix, suffix, separator } = options;
  const [value, setValue] = useState(0);
  useEffect(() => {
    const { from, to, seconds } = options;
    const startMs = performance.now();
    let frame = requestAnimationFrame(function step() {
      const fraction = seconds ? Math.min(1, (performance.now() - startMs) / (seconds * 1000)) : 1;
      setValue(to - (to - from) * (1 - fraction) ** 3);
      if (fraction < 1) frame = requestAnimationFrame(step);
    });
    return () => cancelAnimationFrame(frame);
  }, [options]);

  const digits = value.toLocaleString('en', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  return (
    <span role="timer" className={styles.counter}>
      {prefix + digits.split(',').join(separator) + suffix}
    </span>
  );
}

export default function CountPage(): ReactNode {
  const t = useText();
  const [options, setOptions] = useState(FIRST_OPTIONS);
  return (
    <Page>
      <Specimen title={t('counter')} extra={<Button onClick={() => setOptions({ ...options })}>{t('replay')}</Button>}>
        <CountUp options={options} />
      </Specimen>
      <Specimen title={t('options')}>
        <Form<Options>
          name={useId()}
          layout="vertical"
          className={styles.options}
          initialValues={FIRST_OPTIONS}
          onValuesChange={(_, all) => setOptions(all)}
        >
          {NUMBERS.map(([name, limits]) => (
            <Form.Item key={name} name={name} label={t(name)}>
              <InputNumber<number> {...limits} />
            </Form.Item>
          ))}
          {(['prefix', 'suffix', 'separator'] as const).map((name) => (
            <Form.Item key={name} name={name} label={t(name)}>
              <Input maxLength={10} />
            </Form.Item>
          ))}
        </Form>
      </Specimen>
    </Page>
  );
}
