import { DatePicker } from 'antd';
import dayjs from 'dayjs';
import type { ReactNode } from 'react';
import { day } from '../../../kit/format';
import { Trial } from '../parts/Specimen';
import { Controls } from './Controls';
import styles from './controls.module.css';
import { formatted, type Moment, type Span } from './moments';
import { useText } from './text';

const MINUTES = 'YYYY-MM-DD HH:mm';
const WITH_CLOCK = { showTime: true, classNames: { popup: { root: styles.calendar } } };

export default function DateTimePickerPage(): ReactNode {
  const t = useText();
  const today = dayjs(day(Date.now()));
  const tomorrow = today.add(1, 'day');
  const presets = [7, 8, 9].map((hour) => ({
    label: t('tomorrowAt', { time: `${hour}:00` }),
    value: tomorrow.hour(hour),
  }));
  return (
    <Controls>
      <Trial<Moment> title={t('bookedFor')} initial={today.hour(23)} show={formatted(MINUTES)}>
        {(control) => <DatePicker {...control} {...WITH_CLOCK} format={MINUTES} />}
      </Trial>
      <Trial<Moment> title={t('exactTime')} initial={today} show={formatted(`${MINUTES}:ss`)}>
        {(control) => <DatePicker {...control} {...WITH_CLOCK} />}
      </Trial>
      <Trial<Span> title={t('outage')} initial={[tomorrow.hour(9), tomorrow.hour(12)]} show={formatted(MINUTES)}>
        {(control) => <DatePicker.RangePicker {...control} {...WITH_CLOCK} format={MINUTES} />}
      </Trial>
      <Trial<Moment> title={t('departure')} initial={null} show={formatted(MINUTES)}>
        {(control) => <DatePicker {...control} {...WITH_CLOCK} format={MINUTES} presets={presets} />}
      </Trial>
    </Controls>
  );
}
