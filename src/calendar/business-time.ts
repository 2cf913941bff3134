import { Temporal } from 'temporal-polyfill';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** Every zone's midnight falls on a quarter hour, so a quarter hour lies within one day. */
const QUARTER_MS = 15 * MINUTE_MS;
const MAX_REMEMBERED = 50_000;

/** Zone arithmetic is slow, and a fleet asks about the same few days over and over. */
function remembering<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      if (known.size > MAX_REMEMBERED) known.clear();
      value = compute(key);
      known.set(key, value);
    }
    return value;
  };
}

const dayOfQuarter = remembering((zone: string) =>
  remembering((quarter: number) =>
    Temporal.Instant.fromEpochMilliseconds(quarter * QUARTER_MS)
      .toZonedDateTimeISO(zone)
      .toPlainDate()
      .toString(),
  ),
);
/** By a wall clock's reading, counted in minutes as if it were UTC. */
const instantOfMinute = remembering((zone: string) =>
  remembering(
    (minute: number) =>
      Temporal.Instant.fromEpochMilliseconds(minute * MINUTE_MS)
        .toZonedDateTimeISO('UTC')
        .toPlainDateTime()
        .toZonedDateTime(zone).epochMilliseconds,
  ),
);
const utcMidnightOf = remembering((day: string) => Date.parse(day));
const dayOfUtcMidnight = remembering((atMs: number) => new Date(atMs).toISOString().slice(0, -'T00:00:00.000Z'.length));

/** The day that an instant falls on, as 'YYYY-MM-DD'. */
export function dayOf(atMs: number, zone: string): string {
  return dayOfQuarter(zone)(Math.floor(atMs / QUARTER_MS));
}

/** The instant at which a day's clock shows this many minutes past midnight; 1440 is the next midnight. */
export function instantAt(day: string, minute: number, zone: string): number {
  return instantOfMinute(zone)(utcMidnightOf(day) / MINUTE_MS + minute);
}

/** Beyond the years 0000 to 9999, a day has a sign and six digits for its year, as `dayOf` gives and `instantAt` takes. */
export function addDays(day: string, count: number): string {
  return dayOfUtcMidnight(utcMidnightOf(day) + count * DAY_MS);
}

/** What a clock in the zone shows at an instant, as '2026-03-18T19:30:00.000'. */
export function wallClockAt(atMs: number, zone: string): string {
  const shown = Temporal.Instant.fromEpochMilliseconds(atMs).toZonedDateTimeISO(zone).toPlainDateTime();
  return shown.toString({ fractionalSecondDigits: 3 });
}

const STANDARD = /^2\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{3})?Z$/;
const TIMESTAMP =
  /^(\d{4})[-/](\d\d?)[-/](\d\d?)[T ](\d\d?):(\d\d?)(?::(\d\d?)(?:[.,](\d+))?)? ?(?:(Z|UTC|GMT)|([+-])(\d\d):?(\d\d)?Z?)?$/i;

/** Reads a timestamp as devices write them. One that names no zone is in `zone`. */
export function parseInstant(text: string, zone: string): number | undefined {
  // Nearly all timestamps are in the standard form, which Date reads faster. Check the day: Date accepts 30 February.
  const standardMs = STANDARD.test(text) ? Date.parse(text) : Number.NaN;
  if (!Number.isNaN(standardMs) && new Date(standardMs).getUTCDate() === Number(text.slice(8, 10))) return standardMs;

  const match = TIMESTAMP.exec(text.trim());
  if (!match) return undefined;
  const part = (index: number): number => Number(match[index] ?? 0);
  const [year, month, date, hour, minute, second] = [part(1), part(2), part(3), part(4), part(5), part(6)];
  const [fraction = '', utc, sign, offsetHours, offsetMinutes] = match.slice(7);

  const midnight = new Date(Date.UTC(year, month - 1, date));
  if (midnight.getUTCMonth() !== month - 1 || hour > 24 || minute > 59 || second > 60) return undefined;
  const minuteOfDay = hour * 60 + minute;
  const restMs = second * 1000 + Number(fraction.slice(0, 3).padEnd(3, '0'));
  if (!utc && !sign) return instantAt(midnight.toISOString().slice(0, 10), minuteOfDay, zone) + restMs;

  const offset = (sign === '-' ? -1 : 1) * (Number(offsetHours ?? 0) * 60 + Number(offsetMinutes ?? 0));
  return midnight.getTime() + (minuteOfDay - offset) * MINUTE_MS + restMs;
}

/** An instant as a message gives it: '2026-03-18 19:30'. */
export function minuteText(atMs: number, zone: string): string {
  return new Intl.DateTimeFormat('sv-SE', { timeZone: zone, dateStyle: 'short', timeStyle: 'short' }).format(atMs);
}
