import { type Encoding, type ImportOptions, MAX_IMPORT_ROWS } from '../../../../contract/imports/imports';
import { readDelimited } from './delimited';
import { decodeText } from './encoding';
import { type Grid, squeeze, tooManyRows } from './grid';
import { type Fields, type HeaderMatcher, headerMatcher } from './headers';
import { unreadableFile, unreadableWorkbook } from './refusals';
import { readWorkbook } from './xlsx/workbook';

export interface TableRow {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: string[];
  /** It has more cells than the header, so some are under the wrong column. */
  overflows: boolean;
  /** The columns in which it shares one merged cell with other rows. */
  mergedColumns?: number[];
}

/** The data in a file, without its titles, totals and empty rows. */
export interface Table {
  /** Null for a workbook. */
  encoding: Encoding | null;
  sheets: string[];
  sheet: string;
  /** Sheets that were not read, although they have the same kind of columns. */
  sheetsLeftOut: string[];
  headerRow: number;
  headers: string[];
  /** By column, from a row of units below the header. */
  units: string[];
  rows: TableRow[];
}

type Choice = Pick<ImportOptions, 'encoding' | 'sheet' | 'headerRow'>;

const ROWS_SEARCHED = 60;
const TOTAL = /^(合计|总计|小计|共计|汇总|total|totals|grandtotal|subtotal|sum)$/;
const UNIT =
  /^[([（]?(k?wh?|千瓦时?|瓦|度|h|s|min|utc|[元分](\/(kwh|千瓦时|度))?|-+|[ymdhs年月日 :./-]{5,}|必填|选填|required|optional)[)\]）]?$/i;
/** A code fence, or a line that is drawn with signs. */
const DECORATION = /^(```.*|[-=_*+:— ]*)$/;

const filledIn = (cells: string[]): string[] => cells.filter(Boolean);

/**
 * The header is the row that names the most fields. When no row names two, it is one of the widest rows:
 * the first that names a field, or else the first that is all words.
 */
function findHeader({ rows }: Grid, { score }: HeaderMatcher): { index: number; score: number } {
  const candidates: { index: number; score: number; filled: string[] }[] = [];
  for (const [index, cells] of rows.entries()) {
    if (cells.some(Boolean)) candidates.push({ index, score: score(cells), filled: filledIn(cells) });
    if (candidates.length === ROWS_SEARCHED) break;
  }
  const best = candidates.toSorted((a, b) => b.score - a.score || b.filled.length - a.filled.length)[0];
  if (best && best.score >= 2) return best;

  const widest = Math.max(...candidates.map(({ filled }) => filled.length));
  const wide = candidates.filter(({ filled }) => filled.length >= widest * 0.8);
  const wordy = wide.find(({ filled }) => filled.every((cell) => /\p{L}/u.test(cell)));
  return wide.find((row) => row.score > 0) ?? wordy ?? wide[0] ?? { index: -1, score: -1 };
}

/**
 * Merges the header with the row above or below it, if that names more fields. A header may have two rows,
 * and a cell that spans both has its text only in the upper one.
 */
function headerAt(rows: string[][], index: number, { score }: HeaderMatcher): { headers: string[]; dataIndex: number } {
  const [above = [], own = [], below = []] = [rows[index - 1], rows[index], rows[index + 1]];
  const merge = (lower: string[], upper: string[]): string[] =>
    Array.from({ length: Math.max(lower.length, upper.length) }, (_, at) => lower[at] || upper[at] || '');

  const goesOnBelow = !below.some((cell) => /\d/.test(cell)) && score(merge(below, own)) > score(own);
  if (goesOnBelow) return { headers: merge(below, own), dataIndex: index + 2 };
  return { headers: score(merge(own, above)) > score(own) ? merge(own, above) : own, dataIndex: index + 1 };
}

function dataRows({ rows, delimited }: Grid, dataIndex: number, headers: string[]): TableRow[] {
  const named = headers.findLastIndex(Boolean) + 1;
  const headerText = headers.join().toLowerCase();
  const isData = ({ cells }: TableRow): boolean => {
    const filled = filledIn(cells);
    if (filled.every((cell) => DECORATION.test(cell))) return false;
    const isTotal = filled.some((cell) => TOTAL.test(squeeze(cell))) && filled.filter(isWord).length === 1;
    // Files that were joined, and printed reports, repeat their header.
    return !isTotal && cells.join().toLowerCase() !== headerText;
  };
  return rows.flatMap((cells, index) => {
    if (index < dataIndex || !cells.length) return [];
    const overflows = delimited && cells.length > headers.length && cells.slice(named).some(Boolean);
    return [{ number: index + 1, cells, overflows }].filter(isData);
  });
}

/** Gives a merged cell's text to every row of data that it spans, as the sheet shows it. */
function spreadMerges({ merges = [] }: Grid, rows: TableRow[]): void {
  const byIndex = new Map(merges.length ? rows.map((row) => [row.number - 1, row]) : []);
  const lastIndex = (rows.at(-1)?.number ?? 0) - 1;
  for (const { column, firstRow, lastRow } of merges) {
    const first = byIndex.get(firstRow);
    const text = first?.cells[column];
    if (!text) continue;
    const length = Math.min(lastRow, lastIndex) - firstRow;
    const below = Array.from({ length }, (_, step) => byIndex.get(firstRow + step + 1) ?? []).flat();
    for (const row of below.length ? [first, ...below] : []) {
      while (row.cells.length < column) row.cells.push('');
      row.cells[column] ||= text;
      row.mergedColumns = [...(row.mergedColumns ?? []), column];
    }
  }
}

function isWord(cell: string): boolean {
  return /\p{L}/u.test(cell) && !/^\d/.test(cell);
}

/** Whether decoded text is really a PDF, a web page or binary data. */
function isOtherFormat(text: string): boolean {
  const sample = text.slice(0, 4096);
  const isBinary = (sample.match(/[^\P{Cc}\t\r\n\0]/gu)?.length ?? 0) > Math.max(4, sample.length / 50);
  return isBinary || /^\s*(%PDF|<(\?xml|!doctype|html|table))/i.test(sample);
}

async function readGrids(
  bytes: Buffer,
  matcher: HeaderMatcher,
  chosenEncoding: Encoding | undefined,
): Promise<{ grids: Grid[]; encoding: Encoding | null }> {
  const opening = bytes.toString('hex', 0, 4);
  if (opening === '504b0304') return { grids: await readWorkbook(bytes), encoding: null };
  if (opening === 'd0cf11e0') {
    throw unreadableWorkbook({
      zh: '这是旧版 .xls 文件，或设了密码的工作簿：请另存为不带密码的 .xlsx 或 CSV',
      en: 'This is an old .xls file, or a workbook with a password: save it as .xlsx or CSV, with no password',
    });
  }
  const decoded = decodeText(bytes, chosenEncoding);
  if (!decoded || isOtherFormat(decoded.text)) {
    throw unreadableFile({
      zh: '这不是 CSV 或 xlsx 文件：请用 Excel 或 WPS 打开，另存为 .xlsx 或 CSV；如果确是 CSV，请指定文件编码',
      en: 'This is not a CSV or xlsx file: open it in a spreadsheet, and save it as .xlsx or CSV. If it is CSV, choose its encoding',
    });
  }
  return { grids: [readDelimited(decoded.text, matcher.score)], encoding: decoded.encoding };
}

/** Finds the table in a CSV or xlsx file. The file's content tells which it is, never its name. */
export async function readTable(bytes: Buffer, fields: Fields, choice: Choice = {}): Promise<Table> {
  const matcher = headerMatcher(fields);
  const content = await readGrids(bytes, matcher, choice.encoding);
  const grids = content.grids.map((grid) => ({ ...grid, header: findHeader(grid, matcher) }));
  const ranked = grids.toSorted((a, b) => b.header.score - a.header.score);
  const grid = choice.sheet ? grids.find(({ name }) => name === choice.sheet) : ranked[0];
  if (!grid) throw unreadableFile({ zh: '文件中没有这个工作表', en: 'The file has no such sheet' });
  if (grid.header.index < 0) throw unreadableFile({ zh: '文件是空的', en: 'The file is empty' });

  const index = choice.headerRow ? choice.headerRow - 1 : grid.header.index;
  const { headers, dataIndex } = headerAt(grid.rows, index, matcher);
  const rows = dataRows(grid, dataIndex, headers);
  const units = rows[0] && filledIn(rows[0].cells).every((cell) => UNIT.test(cell)) ? rows.shift()?.cells : [];
  if (rows.length > MAX_IMPORT_ROWS) throw tooManyRows();
  spreadMerges(grid, rows);

  const others = choice.sheet ? [] : grids.filter((other) => other !== grid && other.header.score >= 2);
  return {
    encoding: content.encoding,
    sheets: grids.map(({ name }) => name).filter(Boolean),
    sheet: grid.name,
    sheetsLeftOut: others.map(({ name }) => name),
    headerRow: index + 1,
    headers,
    units: units ?? [],
    rows,
  };
}
