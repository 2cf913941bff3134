import { IMPORT_FIELDS, type ImportKind } from '../../../../contract/imports/import-fields';
import type { ImportOptions } from '../../../../contract/imports/imports';
import type { Text } from '../../../../contract/kernel/text';
import { isBlank } from '../sheets/cells';
import { squeeze } from '../sheets/grid';
import { headerMatcher, type Mapping, withoutHints } from '../sheets/headers';
import { unreadableFile } from '../sheets/refusals';
import { readTable, type Table } from '../sheets/table';
import { applicationReader } from './applications';
import { deviceReader } from './devices';
import { dueDateReader } from './due-dates';
import { guessOrderColumns, orderReader } from './orders';
import { type PackedRows, rowPacker } from './packed-rows';
import { pileReader } from './piles';
import { type CellRemark, cellsOf, type ReaderInput, type RowCells, type TypedCells } from './row';

export interface FileToParse {
  kind: ImportKind;
  bytes: Uint8Array;
  options: ImportOptions;
  zone: string;
}

/** A row of the file. It has `values` if every cell could be read, and `faults` otherwise. */
export interface ParsedRow<Values = unknown> {
  row: number;
  typed: TypedCells;
  values?: Values;
  faults?: CellRemark[];
}

export interface ParsedFile extends Pick<Table, 'encoding' | 'sheets' | 'sheet' | 'headerRow'> {
  kind: ImportKind;
  columns: { header: string; example: string }[];
  mapping: Mapping;
  /** The mapped columns' headers, by field. */
  headers: Record<string, string>;
  /** The same, with what else it takes to read each column's cells without the rest of the file. */
  hintedHeaders: Record<string, string>;
  /** Required fields that have no column. While there are any, no row is read. */
  missing: string[];
  notes: Text[];
  total: number;
  /** How many rows have faults. */
  unreadable: number;
  firstUnreadable: ParsedRow[];
  /** The indexes of the first rows that share their code with another, in a file where that is a fault. */
  firstRepeats: number[];
  /** The distinct piles that an order file names, in lower case. */
  pileCodes: string[];
  /** Empty while a column is `missing`. */
  packedRows: PackedRows<ParsedRow>;
}

const READERS = {
  pile: pileReader,
  order: orderReader,
  workOrder: applicationReader,
  device: deviceReader,
  dueDate: dueDateReader,
};

const UNREADABLE_SHOWN = 50;
const REPEATS_SHOWN = 20;
const MAX_KEPT_CELL = 600;

export const OVERFLOW: CellRemark = {
  field: '',
  text: {
    zh: '单元格比表头多：含有分隔符的内容（如地址里的逗号）须加上引号',
    en: 'there are more cells than headers: a value that holds the separator, such as a comma, needs quotation marks',
  },
};

const MERGED_ENERGY: CellRemark = {
  field: 'energyKwh',
  text: {
    zh: '是跨行合并的单元格，分不清每一行的电量：请取消合并，逐行填写',
    en: "Is merged across rows, so each row's energy cannot be told: unmerge it, and fill in every row",
  },
};

function columnCalled(headers: string[], name: string): number {
  const at = headers.map(squeeze).indexOf(squeeze(name));
  return at >= 0 ? at : headers.findIndex((header) => squeeze(withoutHints(header)) === squeeze(name));
}

/** The columns that the headers name, overruled by those that the user chose. */
function mappingOf(kind: ImportKind, table: Table, chosen: ImportOptions['mapping'] = {}): Mapping {
  const fields = IMPORT_FIELDS[kind];
  const found = { ...(kind === 'order' && guessOrderColumns(table)), ...headerMatcher(fields).match(table.headers) };
  const picked = Object.entries(chosen).flatMap(([field, column]): [string, number][] => {
    if (!Object.hasOwn(fields, field))
      throw unreadableFile({ zh: `没有字段 ${field}`, en: `There is no field ${field}` });
    if (column === null) return [];
    const at = typeof column === 'number' ? column - 1 : columnCalled(table.headers, column);
    if (at >= 0 && at < table.headers.length) return [[field, at]];
    throw unreadableFile({ zh: `文件中没有“${column}”这一列`, en: `The file has no column "${column}"` });
  });
  const isFree = ([field, at]: [string, number]): boolean =>
    !(field in chosen) && !picked.some(([, taken]) => taken === at);
  return Object.fromEntries([...Object.entries(found).filter(isFree), ...picked]);
}

/** Of each of these sets a file needs one column. The first is named when it has none. */
const ONE_OF: Partial<Record<ImportKind, string[][]>> = {
  dueDate: [
    ['code', 'iccid', 'serialNumber'],
    ['simExpiresOn', 'meterExpiresOn'],
  ],
};

function missingIn(kind: ImportKind, mapping: Mapping): string[] {
  const required = Object.entries(IMPORT_FIELDS[kind]).flatMap(([field, { required }]) => (required ? [[field]] : []));
  const unmet = [...required, ...(ONE_OF[kind] ?? [])].filter((fields) => !fields.some((field) => field in mapping));
  return unmet.flatMap((fields) => fields.slice(0, 1));
}

/** Warns of the sheets and columns that are not read, although the user may expect them to be. */
export function notesOn({ sheetsLeftOut, headers }: Table, mapping: Mapping): Text[] {
  const repeated = Object.values(mapping).filter((at) => headers[at] && headers.lastIndexOf(headers[at]) !== at);
  return [
    ...sheetsLeftOut.map((name) => ({
      zh: `工作表“${name}”没有导入：每次只导入一个工作表`,
      en: `The sheet "${name}" is left out: one sheet is imported at a time`,
    })),
    ...repeated.map((at) => ({
      zh: `有多列都叫“${headers[at]}”，只读取了第 ${at + 1} 列`,
      en: `Several columns are called "${headers[at]}". Only column ${at + 1} is read`,
    })),
  ];
}

/** It adds what it learns of the whole file to `hintedHeaders` and `notes`. */
function* parseRows(
  { kind, options, zone }: FileToParse,
  table: Table,
  { mapping, hintedHeaders, notes }: Pick<ParsedFile, 'mapping' | 'hintedHeaders' | 'notes'>,
): Generator<ParsedRow> {
  const column: ReaderInput<string>['column'] = (field) => {
    const at = mapping[field] ?? -1;
    return {
      header: `${table.headers[at] ?? ''} ${table.units[at] ?? ''}`.trim(),
      cells: at < 0 ? [] : table.rows.map(({ cells }) => cells[at] ?? '').filter((cell) => !isBlank(cell)),
    };
  };
  const read: (cells: RowCells<string>) => unknown = READERS[kind]({
    column,
    options,
    zone,
    hint(field, text, isSaidBy = (header) => header.includes(text)) {
      const header = hintedHeaders[field];
      if (header !== undefined && !isSaidBy(header)) hintedHeaders[field] = `${header} [${text}]`;
    },
    note: (text) => notes.push(text),
  });
  // An order with no end is imported, and waits in review.
  const neverBlank = Object.keys(mapping).filter(
    (field) => IMPORT_FIELDS[kind][field]?.required && field !== 'endedAt',
  );
  const mapped = Object.entries(mapping).sort(([, a], [, b]) => a - b);

  for (const row of table.rows) {
    const typed = Object.fromEntries(
      mapped.map(([field, at]) => [field, row.cells[at]?.slice(0, MAX_KEPT_CELL) ?? '']),
    );
    const cells = cellsOf(row, typed, neverBlank);
    const values = row.overflows ? undefined : read(cells);
    if (row.mergedColumns?.includes(mapping.energyKwh ?? -1)) cells.faults.push(MERGED_ENERGY);
    const faults = row.overflows ? [OVERFLOW] : cells.faults;
    yield faults.length ? { row: row.number, typed, faults } : { row: row.number, typed, values };
  }
}

/** Reads a whole file into checked rows. It needs no store, so it can run on any thread. */
export async function parseFile(file: FileToParse): Promise<ParsedFile> {
  const { kind, bytes, options } = file;
  const table = await readTable(
    Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
    IMPORT_FIELDS[kind],
    options,
  );
  const mapping = mappingOf(kind, table, options.mapping);
  const missing = missingIn(kind, mapping);

  const headers = Object.fromEntries(Object.entries(mapping).map(([field, at]) => [field, table.headers[at] ?? '']));
  const layout = { mapping, hintedHeaders: { ...headers }, notes: notesOn(table, mapping) };

  const packer = rowPacker<ParsedRow>();
  const firstUnreadable: ParsedRow[] = [];
  const firstIndexes = new Map<string, number>();
  const repeats = new Set<number>();
  let [index, unreadable] = [0, 0];
  for (const parsed of missing.length ? [] : parseRows(file, table, layout)) {
    packer.add(parsed);
    if (parsed.faults && ++unreadable <= UNREADABLE_SHOWN) firstUnreadable.push(parsed);
    const code = (parsed.values as { code?: string } | undefined)?.code?.toLowerCase();
    if (code) {
      const first = firstIndexes.get(code);
      if (first === undefined) firstIndexes.set(code, index);
      else if (kind !== 'order' && repeats.size < REPEATS_SHOWN) repeats.add(first).add(index);
    }
    index++;
  }

  const sample = table.rows.slice(0, 20);
  return {
    kind,
    encoding: table.encoding,
    sheets: table.sheets,
    sheet: table.sheet,
    headerRow: table.headerRow,
    columns: table.headers.map((header, at) => ({
      header,
      example: sample.find(({ cells }) => cells[at])?.cells[at]?.slice(0, 40) ?? '',
    })),
    ...layout,
    headers,
    missing,
    total: table.rows.length,
    unreadable,
    firstUnreadable,
    firstRepeats: [...repeats],
    pileCodes: kind === 'order' ? [...firstIndexes.keys()] : [],
    packedRows: packer.finish(),
  };
}
