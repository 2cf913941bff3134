import { DatePicker } from 'antd';
import dayjs, { type Dayjs } from 'dayjs';
import type { ReactNode } from 'react';
import { day } from '../../../kit/format';
import { DAY_FORMAT } from '../../../kit/pickers/DayPicker';
import { useLanguage } from '../../../kit/text';
import { Trial } from '../parts/Specimen';
import { Controls } from './Controls';
import styles from './controls.module.css';
import { formatted, type Moment, type Span } from './moments';
import { useText } from './text';

export default function DatePickerPage(): ReactNode {
  const t = useText();
  const today = dayjs(day(Date.now()));
  const last = (days: number): [Dayjs, Dayjs] => [today.subtract(days - 1, 'day'), today];
  const presets = [7, 30, 90].map((days) => ({ label: t('lastDays', { days }), value: last(days) }));
  // The Chinese calendar starts its weeks on Monday, and the English one on Sunday.
  const locale = useLanguage() === 'zh' ? 'zh-cn' : 'en';
  const weekOf = (moment: Moment): Span =>
    moment && [moment.locale(locale).startOf('week'), moment.locale(locale).endOf('week')];
  return (
    <Controls>
      <Trial<Moment> title={t('installDay')} hint={t('noPastHint')} initial={today} show={formatted(DAY_FORMAT)}>
        {(control) => <DatePicker {...control} minDate={today} />}
      </Trial>
      <Trial<Span> title={t('period')} initial={last(7)} show={formatted(DAY_FORMAT)}>
        {(control) => (
          <DatePicker.RangePicker {...control} presets={presets} classNames={{ popup: { root: styles.calendar } }} />
        )}
      </Trial>
      <Trial<Moment> title={t('billMonth')} initial={today} show={formatted('YYYY-MM')}>
        {(control) => <DatePicker {...control} picker="month" />}
      </Trial>
      <Trial<Moment> title={t('rotaWeek')} initial={today} show={(moment) => formatted(DAY_FORMAT)(weekOf(moment))}>
        {(control) => <DatePicker {...control} picker="week" />}
      </Trial>
    </Controls>
  );
}
