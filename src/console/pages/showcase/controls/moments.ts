import type { Dayjs } from 'dayjs';

export type Moment = Dayjs | null;
export type Span = [Moment, Moment] | null;

/** Writes what a date or time picker holds, be it one value or a range. */
export function formatted(format: string): (value: Moment | Span) => string {
  return (value) =>
    [value]
      .flat()
      .flatMap((moment) => moment?.format(format) ?? [])
      .join(' – ');
}
