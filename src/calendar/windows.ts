import { MINUTES_PER_DAY, minuteOf } from './time-of-day';

export const EVERY_DAY = [1, 2, 3, 4, 5, 6, 7];

export const MINUTES_PER_WEEK = 7 * MINUTES_PER_DAY;

/** Hours in which a pile may charge. It opens on `weekdays` (1 is Monday); equal ends mean 24 hours. */
export interface Window {
  weekdays: number[];
  from: string;
  to: string;
}

type Stretch = [fromMinute: number, toMinute: number];

/** The windows as stretches of a week that begins on Monday. */
export function weekStretches(windows: Window[]): Stretch[] {
  return windows.flatMap(({ weekdays, from, to }) =>
    weekdays.flatMap((weekday): Stretch[] => {
      const opens = ((weekday - 1) * MINUTES_PER_DAY + minuteOf(from)) % MINUTES_PER_WEEK;
      const closes = opens + ((minuteOf(to) - minuteOf(from) + MINUTES_PER_DAY) % MINUTES_PER_DAY || MINUTES_PER_DAY);
      if (closes <= MINUTES_PER_WEEK) return [[opens, closes]];
      return [
        [opens, MINUTES_PER_WEEK],
        [0, closes - MINUTES_PER_WEEK],
      ];
    }),
  );
}
