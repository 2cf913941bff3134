import { CSV_START, csvLine, type SheetCell } from '../../../contract/kernel/csv';

export interface Sheet {
  /** Its tab, in a workbook of several. */
  name?: string;
  /** `decimals` is how many a number shows in Excel. Neighbours with one `group` share a heading above their titles. */
  columns: { title: string; decimals?: number | undefined; group?: string | undefined }[];
  rows: SheetCell[][];
}

export type SheetKind = 'xlsx' | 'csv';

/** Null where another heading spans the cell. */
type Heading = { value: string; columnSpan?: number; rowSpan?: number } | null;

/** Splits columns into runs of neighbours in one group. A column with no group is a run of its own. */
export function runsOf<Column extends { group?: string | undefined }>(columns: Column[]): [Column, ...Column[]][] {
  const runs: [Column, ...Column[]][] = [];
  for (const column of columns) {
    const last = runs.at(-1);
    if (column.group && last?.[0].group === column.group) last.push(column);
    else runs.push([column]);
  }
  return runs;
}

function headOf(columns: Sheet['columns']): Heading[][] {
  if (!columns.some(({ group }) => group)) return [columns.map(({ title }) => ({ value: title }))];
  const upper = runsOf(columns).flatMap(([{ group, title }, ...rest]): Heading[] =>
    group ? [{ value: group, columnSpan: rest.length + 1 }, ...rest.map(() => null)] : [{ value: title, rowSpan: 2 }],
  );
  return [upper, columns.map(({ group, title }) => (group ? { value: title } : null))];
}

function toCsv({ columns, rows }: Sheet): Blob {
  const head = headOf(columns).map((row) => row.map((heading) => heading?.value ?? null));
  return new Blob([CSV_START, ...[...head, ...rows].map(csvLine)], { type: 'text/csv;charset=utf-8' });
}

/** In Excel's unit, the width of a digit, of which a Chinese character takes two. */
function widthOf(cells: (SheetCell | undefined)[]): number {
  const lengths = cells.map((cell) => String(cell ?? '').replace(/\P{ASCII}/gu, '00').length);
  return Math.min(60, Math.max(...lengths) + 3);
}

function xlsxSheetOf({ name, columns, rows }: Sheet) {
  const formats = columns.map(({ decimals }) => (decimals === undefined ? undefined : (0).toFixed(decimals)));
  const head = headOf(columns).map((row) =>
    row.map(
      (heading) =>
        heading &&
        ({
          ...heading,
          fontWeight: 'bold',
          alignVertical: 'center',
          align: heading.columnSpan ? 'center' : undefined,
        } as const),
    ),
  );
  const body = rows.map((row) =>
    row.map((value, index) => {
      if (value === null) return null;
      // The text format keeps a code as it is even when someone edits its cell.
      return typeof value === 'number' ? { value, format: formats[index] } : { value, type: String, format: '@' };
    }),
  );
  const sample = rows.slice(0, 200);
  const widths = columns.map(({ title }, index) => ({ width: widthOf([title, ...sample.map((row) => row[index])]) }));
  return { data: [...head, ...body], columns: widths, stickyRowsCount: head.length, ...(name && { sheet: name }) };
}

export async function workbookFile(sheets: Sheet[]): Promise<Blob> {
  const { default: writeXlsxFile } = await import('write-excel-file/universal');
  return writeXlsxFile(sheets.map(xlsxSheetOf)).toBlob();
}

/** A file that opens in Excel with Chinese and long codes intact, numbers as numbers, and no formulas. */
export async function sheetFile(sheet: Sheet, kind: SheetKind): Promise<Blob> {
  return kind === 'csv' ? toCsv(sheet) : workbookFile([sheet]);
}
