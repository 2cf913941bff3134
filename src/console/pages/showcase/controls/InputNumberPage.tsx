import { InputNumber } from 'antd';
import type { ReactNode } from 'react';
import { count } from '../../../kit/format';
import { Trial } from '../parts/Specimen';
import { Controls } from './Controls';
import styles from './controls.module.css';
import { useText } from './text';

export default function InputNumberPage(): ReactNode {
  const t = useText();
  return (
    <Controls>
      <Trial<number | null> title={t('current')} hint={t('currentHint')} initial={16}>
        {(control) => <InputNumber {...control} className={styles.field} min={6} max={32} precision={0} suffix="A" />}
      </Trial>
      <Trial<string | null> title={t('price')} hint={t('priceHint')} initial="0.4300">
        {(control) => (
          <InputNumber {...control} className={styles.field} stringMode min="0" max="10" step="0.01" precision={4} />
        )}
      </Trial>
      <Trial<number | null> title={t('connectors')} initial={1}>
        {(control) => <InputNumber {...control} mode="spinner" min={1} max={4} precision={0} style={{ width: 140 }} />}
      </Trial>
      <Trial<number | null> title={t('deposit')} initial={2000}>
        {(control) => (
          <InputNumber<number>
            {...control}
            className={styles.field}
            prefix="¥"
            min={0}
            max={1_000_000}
            step={500}
            formatter={(value, { userTyping, input }) => (userTyping ? input : count(Number(value ?? 0)))}
          />
        )}
      </Trial>
    </Controls>
  );
}
