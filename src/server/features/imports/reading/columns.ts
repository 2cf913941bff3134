import { dayOf } from '../../../../calendar/business-time';
import type { DateOrder } from '../../../../contract/imports/imports';
import { type CellDate, dateReader, instantOf, settledOrderOf } from '../sheets/dates';
import { type DecimalMark, type Measure, markOf, quantityReader, unitIn } from '../sheets/numbers';
import type { ReaderInput } from './row';

// What a cell means can depend on the rest of its file, or on an option: its unit, decimal mark, date order and zone.
// A header can say each of these. Rejected rows are kept under headers that do, so that they read the same alone.

const MARK_HINTS: Record<DecimalMark, string> = { point: '1,234.5', comma: '1.234,5' };
const ORDER_HINTS: Record<DateOrder, string> = { dmy: 'dd/mm/yyyy', mdy: 'mm/dd/yyyy', ymd: 'yy/mm/dd' };
const ORDER_PATTERNS: [DateOrder, RegExp][] = [
  ['dmy', /\bdd?[-/.]mm?[-/.]yy/i],
  ['mdy', /\bmm?[-/.]dd?[-/.]yy/i],
  ['ymd', /\byy[-/.]mm?[-/.]dd?\b/i],
];

export function quantityColumn<Field extends string>(
  { column, options, hint }: ReaderInput<Field>,
  field: Field,
  measure: Measure,
): (cell: string) => number {
  const { header, cells } = column(field);
  const stated = (['point', 'comma'] as const).findLast((mark) => header.includes(`[${MARK_HINTS[mark]}]`));
  const mark = options.decimalMark ?? stated ?? markOf(cells);
  const unit = unitIn(header, measure);
  if (unit) hint(field, unit.replace('wh', 'Wh').replace(/w$/, 'W'), (own) => unitIn(own, measure) === unit);
  if (mark && (options.decimalMark || cells.some((cell) => cell.includes(',')))) hint(field, MARK_HINTS[mark]);
  return quantityReader(measure, { header, cells }, mark);
}

/** The columns of one file share their date order. */
export function dateColumns<Field extends string>(
  { column, options, hint }: ReaderInput<Field>,
  fields: Field[],
): (cell: string) => CellDate {
  const columns = fields.map(column);
  const cells = columns.flatMap((each) => each.cells);
  const stated = ORDER_PATTERNS.find(([, pattern]) => columns.some(({ header }) => pattern.test(header)))?.[0];
  const order = options.dateOrder ?? stated ?? settledOrderOf(cells);
  if (order) for (const field of fields) hint(field, ORDER_HINTS[order]);
  return dateReader(cells, options.dateOrder, stated);
}

/** `dateColumns`, for cells that stand for a business day. */
export function dayColumns<Field extends string>(input: ReaderInput<Field>, fields: Field[]): (cell: string) => string {
  const [{ zone }, readDate] = [input, dateColumns(input, fields)];
  return (cell) => {
    const date = readDate(cell);
    return date.offsetMinutes === undefined ? date.day : dayOf(instantOf(date, zone), zone);
  };
}

/** A zone by the name that `zoneIn` reads: 'Asia/Tokyo' for 'Japan'. */
export function canonicalZone(name: string | undefined): string {
  return new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
}

export function isTimeZone(name: string | undefined): boolean {
  try {
    canonicalZone(name);
    return true;
  } catch {
    return false;
  }
}

/** The last zone that a header names: "Start (UTC)", "开始时间(GMT+8)", "Start [Europe/Oslo]". */
export function zoneIn(header: string): string | undefined {
  const names = header
    .normalize('NFKC')
    .match(/(?<![a-z])(?:UTC|GMT)(?![a-z]) ?(?:[+-][\d:]*)?|(?<=[([])[\w/+-]+(?=[)\]])/gi);
  const zones = (names ?? []).flatMap((name) => {
    const [, isUtc, sign, hours] = /^(UTC|GMT) ?(?:([+-])0?(\d\d?)(?::?00)?)?$/i.exec(name) ?? [];
    // The names of the fixed zones count westwards.
    if (isUtc) return sign ? `Etc/GMT${sign === '+' ? '-' : '+'}${hours}` : 'UTC';
    // An abbreviation such as CST stands for several zones.
    return name.includes('/') ? name : [];
  });
  return zones.findLast(isTimeZone);
}
