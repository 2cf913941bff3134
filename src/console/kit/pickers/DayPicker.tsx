import { DatePicker } from 'antd';
import dayjs from 'dayjs';
import type { ReactNode } from 'react';
import type { ControlProps } from './control';

export const DAY_FORMAT = 'YYYY-MM-DD';

const TYPED_DAY = /^(\d{4})(?:[-/.年](\d\d?)[-/.月](\d\d?)日?|(\d\d)(\d\d))$/;

/** A day as people type it, such as 2026/3/8, 2026年3月8日 or 20260308. */
function typedDay(text: string): string | undefined {
  const [, year, ...rest] = TYPED_DAY.exec(text.normalize('NFKC').replace(/\s/g, '')) ?? [];
  const day = [year, ...rest.filter(Boolean).map((part) => part.padStart(2, '0'))].join('-');
  return dayjs(day).format(DAY_FORMAT) === day ? day : undefined;
}

/** Picks a day as the API writes it, '2026-03-18', so that no time zone comes into it. */
export function DayPicker({ value, onChange, min, ...control }: ControlProps<string> & { min?: string }): ReactNode {
  return (
    <DatePicker
      {...control}
      value={value ? dayjs(value) : null}
      minDate={min ? dayjs(min) : undefined}
      onChange={(picked) => onChange?.(picked?.format(DAY_FORMAT))}
      // The picker reads only its own format, and only a moment later, when a click on Save has already sent the form.
      onBlur={({ target }) => {
        const typed = target instanceof HTMLInputElement ? typedDay(target.value) : undefined;
        if (typed && typed !== value) onChange?.(typed);
      }}
    />
  );
}
