import type { Language } from '../../contract/kernel/text';
import { useSession } from './session';

/** Stands for a value that is missing. */
export const BLANK = '—';

/** Writes a stored number in the unit that people read. Tables align it right, and export it as a number. */
export interface Quantity {
  (stored: number): string;
  /** How many stored units make one shown unit. */
  perUnit: number;
  decimals: number;
}

export function quantity(perUnit: number, decimals: number): Quantity {
  const digits = new Intl.NumberFormat('en', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  return Object.assign((stored: number) => digits.format(stored / perUnit), { perUnit, decimals });
}

/** From Wh. All three decimals are shown, so that a bill's lines add up on screen. */
export const kwh = quantity(1000, 3);
/** From Wh, for large totals. */
export const roundKwh = quantity(1000, 1);
/** From fen. */
export const yuan = quantity(100, 2);
/** From W. */
export const kw = quantity(1000, 1);
export const inHours = quantity(3_600_000, 1);
export const inDays = quantity(86_400_000, 1);
export const count = quantity(1, 0);

type Moment = string | number | Date;

const clocks = new Map<string, Intl.DateTimeFormat>();

/** '2026-03-18 19:30:00' in business time, whatever the browser's zone. */
export function dateTime(at: Moment): string {
  const { timeZone } = useSession.getState();
  // The Swedish locale writes dates and times in exactly this format.
  const clock =
    clocks.get(timeZone) ?? new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  clocks.set(timeZone, clock);
  return clock.format(new Date(at));
}

/** '2026-03-18 19:30' */
export function dateMinute(at: Moment): string {
  return dateTime(at).slice(0, 16);
}

/** '2026-03-18' */
export function day(at: Moment): string {
  return dateTime(at).slice(0, 10);
}

/** '19:30' */
export function clockTime(at: Moment): string {
  return dateTime(at).slice(11, 16);
}

const SECOND_MS = 1000;
const MINUTE_MS = 60 * SECOND_MS;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;

const UNITS = {
  zh: { hour: '小时', minute: '分钟', second: '秒' },
  en: { hour: 'h', minute: 'min', second: 's' },
};

/** '6 小时 5 分钟', or seconds for less than a minute. */
export function duration(lengthMs: number, language: Language): string {
  const units = UNITS[language];
  if (lengthMs < MINUTE_MS) return `${Math.max(0, Math.floor(lengthMs / SECOND_MS))} ${units.second}`;
  const hours = Math.floor(lengthMs / HOUR_MS);
  const minutes = Math.floor((lengthMs % HOUR_MS) / MINUTE_MS);
  return [hours && `${hours} ${units.hour}`, minutes && `${minutes} ${units.minute}`].filter(Boolean).join(' ');
}

/** '6:05:09', for a length that is still running. */
export function stopwatch(lengthMs: number): string {
  const sinceMs = Math.max(0, lengthMs);
  return `${Math.floor(sinceMs / HOUR_MS)}${new Date(sinceMs).toISOString().slice(13, 19)}`;
}

/** 刚刚 under 30 seconds, then minutes ago, hours ago and 1 day ago; past that, the date and time. */
export function relativeTime(at: Moment, language: Language, nowMs: number = Date.now()): string {
  const agoMs = nowMs - new Date(at).getTime();
  // A browser's clock may lag the server's a little, but a time well ahead is not "just now".
  if (agoMs >= 2 * DAY_MS || agoMs < -5 * MINUTE_MS) return dateMinute(at);
  if (agoMs < 30 * SECOND_MS) return language === 'zh' ? '刚刚' : 'just now';

  const words = new Intl.RelativeTimeFormat(language);
  if (agoMs < HOUR_MS) return words.format(-Math.max(1, Math.floor(agoMs / MINUTE_MS)), 'minute');
  return agoMs < DAY_MS ? words.format(-Math.floor(agoMs / HOUR_MS), 'hour') : words.format(-1, 'day');
}

/** '97.5%', which is never rounded up to all or down to none. */
export function percentOf(part: number, whole: number): string {
  if (!whole) return BLANK;
  const tenths = Math.round((1000 * part) / whole);
  return `${(part === 0 || part === whole ? tenths : Math.min(999, Math.max(1, tenths))) / 10}%`;
}
