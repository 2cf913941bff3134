import { MAX_IMPORT_COLUMNS, MAX_IMPORT_ROWS } from '../../../../contract/imports/imports';
import type { Refusal } from '../../../kernel/refusal';
import { unreadableFile } from './refusals';

/** A sheet as text. Empty rows are kept, so that row numbers are those that a spreadsheet shows. */
export interface Grid {
  name: string;
  rows: string[][];
  /** Whether separators made the cells, so that a stray one shifts the rest of its row. */
  delimited: boolean;
  merges?: Merge[];
}

/** A workbook's cell that spans several rows, of which only the first holds its text. Indexes count from 0. */
export interface Merge {
  column: number;
  firstRow: number;
  lastRow: number;
}

/** Leaves room for titles, headers and totals besides the rows of data. */
export const MAX_FILLED_ROWS = MAX_IMPORT_ROWS + 1000;

/** The most rows that a spreadsheet can have. It limits empty lines too, which `MAX_FILLED_ROWS` does not count. */
export const MAX_SHEET_ROWS = 1_048_576;

export function tooManyRows(): Refusal {
  const most = MAX_IMPORT_ROWS.toLocaleString('en');
  return unreadableFile({
    zh: `一个文件最多 ${most} 行，请拆分后分别导入`,
    en: `A file may have at most ${most} rows: split it, and import each part`,
  });
}

/** `address` is that of a cell past the limit, which may be a stray one that is hard to find. */
export function tooManyColumns(address = ''): Refusal {
  return unreadableFile({
    zh: `一个文件最多 ${MAX_IMPORT_COLUMNS} 列，请删去用不到的列${address && `（单元格 ${address} 有内容）`}`,
    en: `A file may have at most ${MAX_IMPORT_COLUMNS} columns: delete those that are not needed${address && ` (cell ${address} is filled in)`}`,
  });
}

/** Terminal colour codes, and characters that take no room. The joiner stays, because emoji and scripts need it. */
const INVISIBLE = /\p{Cc}\[[\d;]{0,20}m|[\u200B\u200E\u200F\u202A-\u202E\u2060\uFEFF\u00AD]/gu;
/** The ways to tell Excel that a cell is text, which our own exports use too. */
const TEXT_MARKS = /^="(.*)"$|^"([^"]*)"$|^['`](?=\s*[\d=+\-@＝＋－＠])(.*)$/;

/** Removes a cell's invisible characters, extra spaces and text marks. */
export function tidy(cell: string): string {
  if (/^[\w.:/-]*$/.test(cell)) return cell;
  const visible = cell
    .replace(INVISIBLE, '')
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .normalize('NFC')
    .trim();
  return visible.replace(TEXT_MARKS, '$1$2$3').trim();
}

/** Keeps only letters and digits, in lower case and half width, so that text matches however it was typed. */
export function squeeze(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}
