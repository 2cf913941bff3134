import { inflateRawSync } from 'node:zlib';
import readWorkbookFile from 'read-excel-file/universal';
import { MAX_IMPORT_COLUMNS } from '../../../../contract/imports/imports';
import { Refusal } from '../../../kernel/refusal';
import { type Grid, MAX_FILLED_ROWS, tidy, tooManyColumns, tooManyRows } from './grid';
import { unreadableWorkbook } from './refusals';

const MAX_UNPACKED_MB = 200;

const DAMAGED = {
  zh: '文件已损坏，或不是 xlsx 工作簿：请用 Excel 或 WPS 另存为 .xlsx 或 CSV',
  en: 'The file is damaged, or is not an xlsx workbook: save it again as .xlsx or CSV',
};
const TOO_LARGE = {
  zh: `工作簿解压后超过 ${MAX_UNPACKED_MB} MB：请删去用不到的工作表和列，或另存为 CSV`,
  en: `The workbook unpacks to more than ${MAX_UNPACKED_MB} MB: delete unused sheets and columns, or save it as CSV`,
};

const DIRECTORY_END = Buffer.from('504b0506', 'hex');
const DEFLATED = 8;
/** Stands in for a size that is in the entry's ZIP64 field. */
const ZIP64 = 0xffffffff;

/**
 * Refuses a zip bomb before the library, which sets no limit, unpacks it.
 * An archive can lie about its sizes, so each part is also inflated against what is left of the allowance.
 */
function checkUnpackedSize(zip: Buffer): void {
  const end = zip.lastIndexOf(DIRECTORY_END);
  let [at, left] = [zip.readUInt32LE(end + 16), MAX_UNPACKED_MB * 1024 * 1024];
  for (let entries = zip.readUInt16LE(end + 8); entries > 0; entries--) {
    const extraAt = at + 46 + zip.readUInt16LE(at + 28);
    const stated = zip.readUInt32LE(at + 24);
    const declared = stated === ZIP64 ? Number(zip.readBigUInt64LE(extraAt + 4)) : stated;
    if (declared >= left) throw unreadableWorkbook(TOO_LARGE);

    const headerAt = zip.readUInt32LE(at + 42);
    const data = zip.subarray(headerAt + 30 + zip.readUInt16LE(headerAt + 26) + zip.readUInt16LE(headerAt + 28));
    if (zip.readUInt16LE(at + 10) === DEFLATED) inflateRawSync(data, { maxOutputLength: declared + 1 });
    left -= declared;
    at = extraAt + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
  }
}

/**
 * A number as its cell shows it. A spreadsheet keeps only 15 digits, and only 6 of a long code that it once saved
 * as CSV. A number that may have lost digits is written with an exponent, so that `readCode` refuses it.
 */
function numberText(stored: number): string {
  const shown = Number(stored.toPrecision(15));
  const lostDigits = shown >= 1e15 || (shown >= 1e11 && shown === Number(shown.toPrecision(6)));
  return lostDigits ? shown.toExponential().toUpperCase() : String(shown);
}

function cellText(cell: unknown): string {
  if (typeof cell === 'number') return numberText(cell);
  if (!(cell instanceof Date)) return tidy(String(cell ?? ''));
  // A date cell has no zone. It is stored as a fraction of a day, so 19:30:00 can come out as 19:29:59.999.
  const rounded = new Date(Math.round(cell.getTime() / 1000) * 1000);
  return Number.isNaN(rounded.getTime()) ? '#VALUE!' : rounded.toISOString().slice(0, -5).replace('T', ' ');
}

function gridOf(name: string, data: unknown[][]): Grid {
  const rows = data.map((cells) => cells.slice(0, cells.findLastIndex((cell) => cell !== null) + 1).map(cellText));
  if (rows.some(({ length }) => length > MAX_IMPORT_COLUMNS)) throw tooManyColumns();
  if (rows.filter(({ length }) => length).length > MAX_FILLED_ROWS) throw tooManyRows();
  return { name, rows, delimited: false };
}

/** Reads every sheet of an xlsx file. */
export async function readWorkbook(zip: Buffer): Promise<Grid[]> {
  try {
    checkUnpackedSize(zip);
    const sheets = await readWorkbookFile(new Uint8Array(zip).buffer);
    return sheets.map(({ sheet, data }) => gridOf(sheet, data));
  } catch (error) {
    throw error instanceof Refusal ? error : unreadableWorkbook(DAMAGED);
  }
}
