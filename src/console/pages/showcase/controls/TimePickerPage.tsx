import { TimePicker } from 'antd';
import dayjs, { type Dayjs } from 'dayjs';
import type { ReactNode } from 'react';
import { Trial } from '../parts/Specimen';
import { Controls } from './Controls';
import { formatted, type Moment, type Span } from './moments';
import { useText } from './text';

const MINUTES = 'HH:mm';
const CLOSED_HOURS = Array.from({ length: 24 }, (_, hour) => hour).filter((hour) => hour < 9 || hour > 17);

const at = (hour: number): Dayjs => dayjs().hour(hour).startOf('hour');

export default function TimePickerPage(): ReactNode {
  const t = useText();
  return (
    <Controls>
      <Trial<Moment> title={t('startTime')} initial={at(23)} show={formatted(MINUTES)}>
        {(control) => <TimePicker {...control} format={MINUTES} minuteStep={15} />}
      </Trial>
      <Trial<Moment> title={t('exactTime')} initial={at(0)} show={formatted('HH:mm:ss')}>
        {(control) => <TimePicker {...control} />}
      </Trial>
      <Trial<Span>
        title={t('offPeakHours')}
        hint={t('overnightHint')}
        initial={[at(23), at(7)]}
        show={formatted(MINUTES)}
      >
        {(control) => <TimePicker.RangePicker {...control} format={MINUTES} order={false} />}
      </Trial>
      <Trial<Moment> title={t('visitTime')} hint={t('visitHint')} initial={at(10)} show={formatted(MINUTES)}>
        {(control) => (
          <TimePicker
            {...control}
            format={MINUTES}
            hideDisabledOptions
            disabledTime={() => ({ disabledHours: () => CLOSED_HOURS })}
          />
        )}
      </Trial>
    </Controls>
  );
}
