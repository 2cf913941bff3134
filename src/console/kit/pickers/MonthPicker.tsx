import { DatePicker } from 'antd';
import dayjs from 'dayjs';
import type { ReactNode } from 'react';
import { useSay } from '../text';
import type { ControlProps } from './control';

/** Picks a month as the API writes it, '2026-03'. */
export function MonthPicker({ value, onChange, ...control }: ControlProps<string>): ReactNode {
  const say = useSay();
  return (
    <DatePicker
      aria-label={say({ zh: '月份', en: 'Month' })}
      {...control}
      picker="month"
      allowClear={false}
      value={value ? dayjs(value) : null}
      onChange={(picked) => picked && onChange?.(picked.format('YYYY-MM'))}
    />
  );
}
