import { dayOf } from '../../../../calendar/business-time';
import {
  MAX_PRICE_ROWS,
  PRICE_FIELDS,
  type PriceField,
  type PriceImportOptions,
} from '../../../../contract/imports/prices';
import type { Text } from '../../../../contract/kernel/text';
import { milliFenToPrice } from '../../../../pricing/money';
import { BANDS, type Band } from '../../../../pricing/tariff';
import { fieldRefusal } from '../../../kernel/refusal';
import { isBlank } from '../sheets/cells';
import { dateReader, instantOf } from '../sheets/dates';
import { headerMatcher, type Mapping } from '../sheets/headers';
import { type Measure, quantityReader } from '../sheets/numbers';
import { unreadableCell, unreadableFile } from '../sheets/refusals';
import { readTable, type Table } from '../sheets/table';
import { notesOn, OVERFLOW, type ParsedRow } from './file';
import { cellsOf } from './row';

export interface PriceSheetToParse {
  kind: 'prices';
  bytes: Uint8Array;
  options: PriceImportOptions;
  zone: string;
}

/** One row of a price sheet. A price is undefined if its cell was blank. */
export interface PriceRow {
  tariff: string;
  effectiveOn: string;
  season: string | undefined;
  prices: Partial<Record<Band, string | undefined>>;
  serviceFee: string | undefined;
}

export interface PriceSheet extends Pick<Table, 'encoding' | 'sheets' | 'sheet'> {
  /** The columns' headers, by field. */
  headers: Record<string, string>;
  notes: Text[];
  rows: ParsedRow<PriceRow>[];
}

const PRICE_COLUMNS = [...BANDS, 'serviceFee'] as const;
const MAX_KEPT_CELL = 600;

/** Read four decimals finer than a price is kept, so that one with too many is noticed. */
const FINER = 10_000;
const PRICE: Measure = {
  units: { 元: 9, yuan: 9, rmb: 9, cny: 9, 分: 7, fen: 7, 厘: 6 },
  plausible: [0, 100e9 - 1],
  expected: { zh: '须为每度电的价格，如 0.43', en: 'Must be a price per kWh, such as 0.43' },
};
const PER_KWH = /^¥ ?| ?(\/|每|per) ?(kw[·. ]?h|千瓦时|度)$/gi;
const PER_MWH = /mwh|兆瓦时|千千瓦时/i;

/** No price has thousands, so a comma in one is always a decimal mark. */
function priceReader(header: string): (cell: string) => string {
  const read = quantityReader(PRICE, { header, cells: [] }, 'point');
  const perKwh = PER_MWH.test(header.normalize('NFKC')) ? 1000 : 1;
  return (cell) => {
    const milliFen = read(cell.normalize('NFKC').replace(PER_KWH, '').replace(/[,。]/, '.')) / FINER / perKwh;
    if (Number.isInteger(milliFen) && milliFen < 100e5) return milliFenToPrice(milliFen);
    throw unreadableCell({ zh: '须小于 100 元，最多 5 位小数', en: 'Must be below 100 yuan, with up to 5 decimals' });
  };
}

/** Not 2027.1, which may be October after a spreadsheet has dropped its zero. */
const YEAR_MONTH = /^(20\d\d)(?: ?[-/年] ?(\d\d?) ?(?:月份?)?|\.?(0[1-9]|1[0-2]))$/;

/** A month stands for its first day. */
function dayReader(cells: string[], { options, zone }: PriceSheetToParse): (cell: string) => string {
  const readDate = dateReader(cells, options.dateOrder);
  return (cell) => {
    const [, year, month, twoDigits] = YEAR_MONTH.exec(cell.normalize('NFKC')) ?? [];
    const date = readDate(year ? `${year}-${month ?? twoDigits}-1` : cell);
    if (!date.timeMs) return date.day;
    const atMs = instantOf(date, zone);
    if (dayOf(atMs - 1, zone) !== dayOf(atMs, zone)) return dayOf(atMs, zone);
    throw unreadableCell({ zh: '价格从零点起生效，请只填日期', en: 'Prices begin at midnight: give only the day' });
  };
}

function checkColumns({ headerRow, rows }: Table, mapping: Mapping): void {
  const missing = Object.entries(PRICE_FIELDS).flatMap(([field, { title, required }]) =>
    required && !(field in mapping) ? title : [],
  );
  if (!PRICE_COLUMNS.some((field) => field in mapping))
    missing.push({
      zh: '至少一列价格（尖、峰、平、谷、深谷或服务费）',
      en: 'a price (Sharp, Peak, Flat, Valley, Deep valley or Service fee)',
    });
  if (missing.length) {
    throw fieldRefusal('file', 'columnsMissing', {
      zh: `表头（第 ${headerRow} 行）中找不到这些列：${missing.map(({ zh }) => zh).join('、')}。请改用模板的表头`,
      en: `The header (row ${headerRow}) lacks these columns: ${missing.map(({ en }) => en).join(', ')}. Use the template's headers`,
    });
  }
  if (!rows.length) throw unreadableFile({ zh: '表头下面没有数据', en: 'There are no rows below the header' });
  if (rows.length <= MAX_PRICE_ROWS) return;
  throw unreadableFile({
    zh: `一个电价文件最多 ${MAX_PRICE_ROWS} 行，请拆分后分别导入`,
    en: `A file of prices may have at most ${MAX_PRICE_ROWS} rows: split it, and import each part`,
  });
}

/** A misspelt band's prices would otherwise be left out unseen. */
function unreadColumns({ headers, rows }: Table, mapping: Mapping): Text[] {
  const isUnread = (at: number): boolean => !Object.values(mapping).includes(at) && rows.some(({ cells }) => cells[at]);
  const names = headers.flatMap((header, at) => (isUnread(at) ? header.slice(0, 40) || `#${at + 1}` : []));
  return names.length
    ? [{ zh: `这些列没有读取：${names.join('、')}`, en: `These columns are not read: ${names.join(', ')}` }]
    : [];
}

/** Reads a whole price sheet into checked rows. It needs no store, so it can run on any thread. */
export async function parsePriceSheet(file: PriceSheetToParse): Promise<PriceSheet> {
  const table = await readTable(Buffer.from(file.bytes), PRICE_FIELDS, file.options);
  const mapping = headerMatcher(PRICE_FIELDS).match(table.headers);
  checkColumns(table, mapping);
  const columnOf = (field: PriceField): number => mapping[field] ?? -1;
  const days = table.rows.map(({ cells }) => cells[columnOf('effectiveOn')] ?? '').filter((cell) => !isBlank(cell));
  const readDay = dayReader(days, file);
  const priceReaders = PRICE_COLUMNS.map(
    (field) =>
      [field, priceReader(`${table.headers[columnOf(field)] ?? ''} ${table.units[columnOf(field)] ?? ''}`)] as const,
  );

  const rows = table.rows.map((row): ParsedRow<PriceRow> => {
    const typed = Object.fromEntries(
      Object.entries(mapping).map(([field, at]) => [field, row.cells[at]?.slice(0, MAX_KEPT_CELL) ?? '']),
    );
    if (row.overflows) return { row: row.number, typed, faults: [OVERFLOW] };
    const { read, faults } = cellsOf(row, typed, ['tariff', 'effectiveOn']);
    const [tariff = '', effectiveOn = ''] = [read('tariff', String), read('effectiveOn', readDay)];
    const { serviceFee, ...prices } = Object.fromEntries(
      priceReaders.map(([field, reader]) => [field, read(field, reader)]),
    );
    const values = { tariff, effectiveOn, season: read('season', String), prices, serviceFee };
    return faults.length ? { row: row.number, typed, faults } : { row: row.number, typed, values };
  });
  return {
    encoding: table.encoding,
    sheets: table.sheets,
    sheet: table.sheet,
    headers: Object.fromEntries(Object.entries(mapping).map(([field, at]) => [field, table.headers[at] ?? ''])),
    notes: [...notesOn(table, mapping), ...unreadColumns(table, mapping)],
    rows,
  };
}
