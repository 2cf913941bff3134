import { DAY_MS, instantAt, MINUTE_MS } from '../../../../calendar/business-time';
import { DATE_ORDERS, type DateOrder } from '../../../../contract/imports/imports';
import { unreadableCell } from './refusals';

/** A date as a cell gives it. */
export interface CellDate {
  /** '2026-03-18' */
  day: string;
  /** Since midnight, when the cell has a time. */
  timeMs?: number | undefined;
  /** Ahead of UTC, when the cell names a zone. */
  offsetMinutes?: number | undefined;
}

/** A parsed cell. `days` has the day that its numbers mean in each date order that gives a real date. */
interface DateParts extends Omit<CellDate, 'day'> {
  /** The separator and the last number's length. Cells of one shape are assumed to share a date order. */
  shape: string;
  days: Partial<Record<DateOrder, string>>;
}

const [FIRST_YEAR, LAST_YEAR] = [2000, 2099];
/** Day 0 of a spreadsheet's serial numbers. */
const SERIAL_EPOCH_MS = Date.UTC(1899, 11, 30);
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** The shape of a date such as 03.04.2026, which has its day first wherever it is written. */
const DOTTED = '.4';

const WEEKDAY = /\(?((星期|周)[一二三四五六日天]|\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?)\)?/;
const TIME =
  /(?:[t ,]+|(?<=[日号]))(?:at )?(上午|下午|凌晨|晚上)? ?(\d\d?)[:时点.](\d\d?)(?:[:分.](\d\d?)(?:[.,](\d+))?秒?|分)? ?(?:([ap])\.?m\.?)? ?(z|utc|gmt)?(?:([+-])(\d\d?):?(\d\d)?)?$/;
const NUMERIC_DAY = /^(\d{1,4}) ?([-/.年 ]) ?(\d\d?) ?[-/.月 ] ?(\d{1,4})[日号.]?$/;
const DAY_MONTH_NAME =
  /^(?<date>\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?(?<month>[a-z]{3,9}|\d\d?月)\.?[-/, ]*(?<year>\d{4}|\d\d)$/;
const MONTH_NAME_DAY = /^(?<month>[a-z]{3,9})\.?[-/ ]?(?<date>\d\d?)(?:st|nd|rd|th)?[-/, ]+(?<year>\d{4}|\d\d)$/;
const YEAR_MONTH_NAME = /^(?<year>\d{4})[-/ ](?<month>[a-z]{3,9})[-/ ](?<date>\d\d?)$/;
const COMPACT = /^(20\d\d)(\d\d)(\d\d)(?:[t ]?(\d\d)(\d\d)(\d\d)?(z)?|\.0+)?$/;

function realDay(year: string, month: string | number, date: string): string | undefined {
  if (year.length % 2 || date.length > 2) return undefined;
  const fullYear = Number(year.length === 2 ? `20${year}` : year);
  const made = new Date(Date.UTC(fullYear, Number(month) - 1, Number(date)));
  const isReal = made.getUTCMonth() === Number(month) - 1 && fullYear >= FIRST_YEAR && fullYear <= LAST_YEAR;
  return isReal ? made.toISOString().slice(0, 10) : undefined;
}

function unambiguous(day: string | undefined): DateParts {
  return { shape: 'plain', days: { ymd: day } };
}

function dayPart(text: string): DateParts | undefined {
  const [, a = '', separator, b = '', c = ''] = NUMERIC_DAY.exec(text) ?? [];
  if (separator === '年' || a.length === 4) return unambiguous(realDay(a, b, c));
  if (separator) {
    return {
      shape: separator + c.length,
      days: { dmy: realDay(c, b, a), mdy: realDay(c, a, b), ymd: realDay(a, b, c) },
    };
  }
  const named = (DAY_MONTH_NAME.exec(text) ?? MONTH_NAME_DAY.exec(text) ?? YEAR_MONTH_NAME.exec(text))?.groups;
  const { year = '', month = '', date = '' } = named ?? {};
  return named && unambiguous(realDay(year, Number.parseInt(month, 10) || MONTHS.indexOf(month.slice(0, 3)) + 1, date));
}

function timePart(match: RegExpExecArray): Omit<CellDate, 'day'> | undefined {
  const [, daypart, hours, minutes, seconds = 0, fraction = '', half, utc, sign, zoneHours, zoneMinutes = 0] = match;
  const isLate = half === 'p' || daypart === '下午' || daypart === '晚上';
  let hour = Number(hours);
  if ((half || daypart) && hour <= 12) hour = (hour % 12) + (isLate ? 12 : 0);
  // "Twelve in the evening" is the midnight that ends the day.
  if (daypart === '晚上' && hour === 12) hour = 24;
  const timeMs = (hour * 60 + Number(minutes)) * MINUTE_MS + Math.round(Number(`${seconds}.${fraction}`) * 1000);
  if (timeMs > DAY_MS || Number(minutes) > 59 || Number(seconds) > 60) return undefined;
  const offset = (sign === '-' ? -1 : 1) * (Number(zoneHours ?? 0) * 60 + Number(zoneMinutes));
  return { timeMs, offsetMinutes: sign || utc ? offset : undefined };
}

/** A spreadsheet's serial number, or seconds or milliseconds since 1970. */
function dateFromNumber(text: string): DateParts | undefined {
  const isSerial = /^\d{5}([.,]\d+)?$/.test(text);
  if (!isSerial && !/^1\d{9}(\d{3}|\.\d+)?$/.test(text)) return undefined;
  const count = Number(text.replace(',', '.'));
  const unixMs = Math.round(count > 1e11 ? count : count * 1000);
  const atMs = isSerial ? SERIAL_EPOCH_MS + Math.round((count * DAY_MS) / 1000) * 1000 : unixMs;
  const [year = '', month = '', date = ''] = new Date(atMs).toISOString().split(/[-T]/);
  const timeMs = isSerial && Number.isInteger(count) ? undefined : atMs % DAY_MS;
  return { ...unambiguous(realDay(year, month, date)), timeMs, offsetMinutes: isSerial ? undefined : 0 };
}

function datePartsOf(cell: string): DateParts | undefined {
  const typed = cell.normalize('NFKC').toLowerCase().replace(WEEKDAY, '').replace(/ +/g, ' ').trim();
  const text = typed.replace(COMPACT, (_, year, month, date, hour, minute, second = '00', utc = '') =>
    hour ? `${year}-${month}-${date} ${hour}:${minute}:${second}${utc}` : `${year}-${month}-${date}`,
  );
  const whole = dateFromNumber(text) ?? dayPart(text);
  if (whole) return whole;
  const time = TIME.exec(text);
  const [day, clock] = time ? [dayPart(text.slice(0, time.index)), timePart(time)] : [];
  return day && clock && { ...day, ...clock };
}

const ordersOf = ({ days }: DateParts): DateOrder[] => DATE_ORDERS.filter((order) => days[order]);

/** For each shape, the date orders that fit all its cells. So one 18/03/2026 settles what 03/04/2026 means. */
function ordersThatFit(cells: string[]): Map<string, DateOrder[]> {
  const fitting = new Map<string, DateOrder[]>();
  for (const cell of cells) {
    const parts = /^\d{4}/.test(cell) ? undefined : datePartsOf(cell);
    const own = parts ? ordersOf(parts) : [];
    if (!parts || !own.length) continue;
    const common = (fitting.get(parts.shape) ?? own).filter((order) => own.includes(order));
    fitting.set(parts.shape, common);
  }
  return fitting;
}

/** The date order that a file's cells prove, where some cell alone would be read otherwise or not at all. */
export function settledOrderOf(cells: string[]): DateOrder | undefined {
  const settled = [...ordersThatFit(cells)].flatMap(([shape, orders]) => {
    const isUsual = shape === 'plain' || (shape === DOTTED && orders[0] === 'dmy');
    return orders.length === 1 && !isUsual ? orders : [];
  });
  return new Set(settled).size === 1 ? settled[0] : undefined;
}

/**
 * Reads the date cells of one file, which between them tell whether the day or the month comes first.
 * `statedOrder` is from a header, and counts only where the cells allow it.
 */
export function dateReader(
  cells: string[],
  chosenOrder?: DateOrder,
  statedOrder?: DateOrder,
): (cell: string) => CellDate {
  const fitting = ordersThatFit(cells);
  for (const [shape, orders] of fitting) {
    if (statedOrder && orders.includes(statedOrder)) fitting.set(shape, [statedOrder]);
    else if (shape === DOTTED && orders.includes('dmy')) fitting.set(shape, ['dmy']);
  }
  return (cell) => {
    const parts = datePartsOf(cell);
    const own = parts ? ordersOf(parts) : [];
    if (!parts || !own.length) {
      throw unreadableCell({
        zh: `不是 ${FIRST_YEAR} 年以后的有效日期，请写成 2026-03-18 这样`,
        en: `Is not a real date since ${FIRST_YEAR}: write it like 2026-03-18`,
      });
    }
    const preferred = chosenOrder ? [chosenOrder] : (fitting.get(parts.shape) ?? []);
    const agreed = own.filter((order) => preferred.includes(order));
    const [day = '', ...others] = new Set((agreed.length ? agreed : own).map((order) => parts.days[order]));
    if (!others.length) return { day, timeMs: parts.timeMs, offsetMinutes: parts.offsetMinutes };
    throw unreadableCell({
      zh: `日期有歧义，可能是 ${day}，也可能是 ${others.join(' 或 ')}：请写成“年-月-日”，或在导入时指定日期顺序`,
      en: `Is ambiguous: it may be ${day} or ${others.join(' or ')}. Write it as year-month-day, or choose the date order`,
    });
  };
}

/** A time that names no zone is in `zone`. */
export function instantOf({ day, timeMs = 0, offsetMinutes }: CellDate, zone: string): number {
  if (offsetMinutes !== undefined) return Date.parse(day) + timeMs - offsetMinutes * MINUTE_MS;
  // `instantAt` is slow but cached, so ask it only for the day's two midnights, unless the clocks change that day.
  const midnightMs = instantAt(day, 0, zone);
  if (instantAt(day, DAY_MS / MINUTE_MS, zone) - midnightMs === DAY_MS) return midnightMs + timeMs;
  return instantAt(day, Math.floor(timeMs / MINUTE_MS), zone) + (timeMs % MINUTE_MS);
}
