import { CsvError, type Options, parse } from 'csv-parse/sync';
import { MAX_IMPORT_COLUMNS } from '../../../../contract/imports/imports';
import { type Grid, MAX_FILLED_ROWS, MAX_SHEET_ROWS, tidy, tooManyColumns, tooManyRows } from './grid';
import { unreadableFile } from './refusals';

const SEPARATORS = [',', ';', '\t', '|', '，', '；'];
const SAMPLE_CHARACTERS = 32 * 1024;
const MAX_LINE_CHARACTERS = 64 * 1024;

const LENIENT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
};

/** How well a row's cells name the columns that are expected. */
export type HeaderScore = (cells: string[]) => number;

/**
 * The separator under which a row names the most fields. In a tie, the one that gives the most rows of equal width.
 * A decimal comma loses that contest, because the header has none.
 */
function separatorOf(text: string, score: HeaderScore): string {
  const declared = /^"?sep=(.)"?\s*[\r\n]/i.exec(text)?.[1];
  if (declared) return declared;

  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const trials = SEPARATORS.filter((separator) => sample.includes(separator)).map((delimiter) => {
    const rows = parse(sample, { ...LENIENT, delimiter, skip_records_with_error: true, to: 60 });
    const alike = (width: number): number => rows.filter(({ length }) => length === width).length;
    const widths = rows.map(({ length }) => length).filter((width) => width > 1);
    const named = Math.max(0, ...rows.filter(({ length }) => length > 1).map(score));
    return { delimiter, named, even: Math.max(0, ...widths.map((width) => alike(width) * 1000 + width)) };
  });
  return trials.sort((a, b) => b.named - a.named || b.even - a.even)[0]?.delimiter ?? ',';
}

/** Counting lines is a hundred times quicker than parsing them, so a file far too large is refused at once. */
function checkSize(text: string): void {
  let [lines, lineStart] = [0, 0];
  for (const { index } of `${text}\n`.matchAll(/\r\n?|\n/g)) {
    if (++lines > MAX_SHEET_ROWS + 1) throw tooManyRows();
    if (index - lineStart > MAX_LINE_CHARACTERS) throw tooManyColumns();
    lineStart = index;
  }
  // Only quotes can make one row of several lines.
  const mayBeTooMany = lines > MAX_FILLED_ROWS && !text.includes('"');
  if (mayBeTooMany && (text.match(/\w.*/g)?.length ?? 0) > MAX_FILLED_ROWS) throw tooManyRows();
}

/** Reads CSV, whatever its separator, line ends and quoting. */
export function readDelimited(content: string, score: HeaderScore): Grid {
  // Files that were joined have a byte order mark at each seam, which would hide a quotation mark after it.
  const text = content.replaceAll('\uFEFF', '');
  checkSize(text);
  const rows: string[][] = [];
  let filled = 0;
  function keep(record: string[]): undefined {
    const cells = record.map(tidy);
    const width = cells.findLastIndex(Boolean) + 1;
    if (width > MAX_IMPORT_COLUMNS) throw tooManyColumns();
    if (width && ++filled > MAX_FILLED_ROWS) throw tooManyRows();
    rows.push(width ? cells.slice(0, MAX_IMPORT_COLUMNS) : []);
  }

  try {
    parse(text, { ...LENIENT, delimiter: separatorOf(text, score), on_record: keep });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw unreadableFile({
      zh: `第 ${rows.length + 1} 行有不成对的引号，无法分清其后的各行`,
      en: `Row ${rows.length + 1} has a quotation mark that is never closed, so the rows after it cannot be told apart`,
    });
  }
  return { name: '', rows, delimited: true };
}
