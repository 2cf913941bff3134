import { DatePicker } from 'antd';
import dayjs from 'dayjs';
import type { ReactNode } from 'react';
import type { ControlProps } from './control';

export const DAY_FORMAT = 'YYYY-MM-DD';
/** The first is shown, and any may be typed. */
export const DAY_FORMATS = [
  DAY_FORMAT,
  'YYYY-M-D',
  'YYYY/MM/DD',
  'YYYY/M/D',
  'YYYY.MM.DD',
  'YYYY.M.D',
  'YYYY年M月D日',
  'YYYYMMDD',
];

/** Picks a day as the API writes it, '2026-03-18', so that no time zone comes into it. */
export function DayPicker({ value, onChange, min, ...control }: ControlProps<string> & { min?: string }): ReactNode {
  return (
    <DatePicker
      {...control}
      format={DAY_FORMATS}
      value={value ? dayjs(value) : null}
      minDate={min ? dayjs(min) : undefined}
      onChange={(picked) => onChange?.(picked?.format(DAY_FORMAT))}
    />
  );
}
