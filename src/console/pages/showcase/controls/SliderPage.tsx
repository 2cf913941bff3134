import { InputNumber, Slider } from 'antd';
import type { ReactNode } from 'react';
import { Trial } from '../parts/Specimen';
import { Controls } from './Controls';
import styles from './controls.module.css';
import { useText } from './text';

const POWER_MARKS = { 3.5: '3.5', 7: '7', 11: '11', 22: '22' };

export default function SliderPage(): ReactNode {
  const t = useText();
  const look = (label: string): object => ({ className: styles.slider, ariaLabelForHandle: label });
  return (
    <Controls>
      <Trial title={t('target')} initial={80} show={(percent) => `${percent}%`}>
        {(control) => <Slider {...control} {...look(t('target'))} step={5} />}
      </Trial>
      <Trial title={t('brightness')} initial={6}>
        {(control) => (
          <>
            <Slider {...control} {...look(t('brightness'))} min={1} max={10} />
            <InputNumber
              {...control}
              min={1}
              max={10}
              precision={0}
              onChange={(level) => control.onChange(level ?? 1)}
            />
          </>
        )}
      </Trial>
      <Trial title={t('hoursOpen')} initial={[9, 18]} show={(hours) => hours.map((hour) => `${hour}:00`).join(' – ')}>
        {(control) => (
          <Slider
            {...control}
            {...look(t('hoursOpen'))}
            range
            max={24}
            marks={{ 0: '0', 6: '6', 12: '12', 18: '18', 24: '24' }}
          />
        )}
      </Trial>
      <Trial title={t('steps')} initial={7} show={(kw) => `${kw} kW`}>
        {(control) => <Slider {...control} {...look(t('steps'))} min={3.5} max={22} step={null} marks={POWER_MARKS} />}
      </Trial>
    </Controls>
  );
}
