import { DAY_MS } from '../../../../../calendar/business-time';
import type { Attributes } from './archive';
import { keptText } from './strings';
import type { NumberStyle } from './styles';

/** What a workbook's cells refer to. */
export interface CellLookups {
  sharedStrings: string[];
  numberStyles: NumberStyle[];
  /** Whether dates count from 1904, as on old Macs, instead of from 1900. */
  isFrom1904: boolean;
}

const DAYS_1900_TO_1970 = 25_569;
const DAYS_1904_TO_1970 = 24_107;

/**
 * A number as its cell shows it. A spreadsheet keeps only 15 digits, and only 6 of a long code that it once saved
 * as CSV. A number that may have lost digits is written with an exponent, so that `readCode` refuses it.
 */
function numberText(stored: number): string {
  const shown = Number(stored.toPrecision(15));
  const lostDigits = shown >= 1e15 || (shown >= 1e11 && shown === Number(shown.toPrecision(6)));
  return lostDigits ? shown.toExponential().toUpperCase() : String(shown);
}

/** A date cell has no zone. It is stored as a fraction of a day, so 19:30:00 can come out as 19:29:59.999. */
function dateText(atMs: number): string {
  const rounded = new Date(Math.round(atMs / 1000) * 1000);
  return Number.isNaN(rounded.getTime()) ? '#VALUE!' : keptText(rounded.toISOString().slice(0, -5).replace('T', ' '));
}

/** A cell as text, from its type, its style and its stored value. For a formula that is its last result. */
export function cellText({ t: type, s: style }: Attributes, value: string, lookups: CellLookups): string {
  if (!value || type === 'e') return '';
  if (type === 'str' || type === 'inlineStr') return keptText(value);
  if (type === 'd') return dateText(Date.parse(value));
  if (type === 'b') return String(value === '1' || value === 'true');

  const number = Number(value);
  if (Number.isNaN(number)) throw new Error('A cell that should hold a number does not');
  if (type === 's') {
    const shared = lookups.sharedStrings[number];
    if (shared === undefined) throw new Error('A cell refers to a text that is missing');
    return shared;
  }
  const shownAs = lookups.numberStyles[Number(style)];
  if (shownAs !== 'date') {
    const text = numberText(number);
    return shownAs?.(text) ?? text;
  }
  return dateText((number - (lookups.isFrom1904 ? DAYS_1904_TO_1970 : DAYS_1900_TO_1970)) * DAY_MS);
}
