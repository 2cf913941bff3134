import { Checkbox } from 'antd';
import type { ReactNode } from 'react';
import { useLanguage } from '../../../kit/text';
import { Trial } from '../parts/Specimen';
import { Controls } from './Controls';
import { ALERTS, BANDS, useChoices, type Word } from './choices';
import { useText } from './text';

const WEEKDAYS = [1, 2, 3, 4, 5, 6, 7];

export default function CheckboxPage(): ReactNode {
  const t = useText();
  const { options, show, onOrOff } = useChoices();
  const names = new Intl.DateTimeFormat(useLanguage(), { weekday: 'short' });
  // 2024 began on a Monday.
  const nameOf = (weekday: number): string => names.format(new Date(2024, 0, weekday));
  return (
    <Controls>
      <Trial<Word[]> title={t('alerts')} initial={['faulted']} show={show}>
        {(control) => <Checkbox.Group {...control} options={options(ALERTS)} />}
      </Trial>
      <Trial title={t('monthlyBill')} initial={true} show={onOrOff}>
        {({ value, onChange }) => (
          <Checkbox checked={value} onChange={({ target }) => onChange(target.checked)}>
            {t('monthlyBill')}
          </Checkbox>
        )}
      </Trial>
      <Trial title={t('weekdays')} initial={[6, 7]} show={(days) => days.map(nameOf).join(', ')}>
        {(control) => (
          <>
            <Checkbox
              checked={control.value.length === WEEKDAYS.length}
              indeterminate={control.value.length % WEEKDAYS.length > 0}
              onChange={({ target }) => control.onChange(target.checked ? WEEKDAYS : [])}
            >
              {t('all')}
            </Checkbox>
            <Checkbox.Group {...control} options={WEEKDAYS.map((value) => ({ value, label: nameOf(value) }))} />
          </>
        )}
      </Trial>
      <Trial<Word[]> title={t('atMostTwo')} initial={['valley']} show={show}>
        {(control) => (
          <Checkbox.Group
            {...control}
            options={options(BANDS).map((band) => ({
              ...band,
              disabled: control.value.length === 2 && !control.value.includes(band.value),
            }))}
          />
        )}
      </Trial>
    </Controls>
  );
}
