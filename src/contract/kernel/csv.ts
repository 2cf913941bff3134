export type SheetCell = string | number | null;

/** Without the byte order mark, Excel reads Chinese in the system's code page. */
export const CSV_START = '\uFEFF';

const FORMULA_START = /^\s*[=+\-@＝＋－＠]/;
/** What Excel would turn into a number or a date, dropping zeros and digits: '0012', '3201E5', '1-2'. */
const NUMBER_LIKE = /^[\d.][\d.,:/%eE+-]*$/;
const PLAIN_DAY = /^\d{4}-\d\d-\d\d$/;

function csvCell(cell: SheetCell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  // CSV has no cell types. Excel takes a cell as text when it starts with an apostrophe or a tab.
  let text = cell;
  if (FORMULA_START.test(cell)) text = `'${cell}`;
  else if (NUMBER_LIKE.test(cell) && !PLAIN_DAY.test(cell)) text = `\t${cell}`;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A row that opens in Excel with its codes intact, its numbers as numbers, and no formulas. */
export function csvLine(cells: SheetCell[]): string {
  return `${cells.map(csvCell).join(',')}\r\n`;
}
