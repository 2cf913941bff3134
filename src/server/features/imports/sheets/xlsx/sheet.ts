import { MAX_IMPORT_COLUMNS } from '../../../../../contract/imports/imports';
import { type Grid, MAX_FILLED_ROWS, MAX_SHEET_ROWS, type Merge, tooManyColumns, tooManyRows } from '../grid';
import { unreadableWorkbook } from '../refusals';
import type { Archive, Attributes } from './archive';
import { type CellLookups, cellText } from './cell-text';
import { textCollector } from './strings';

/** In all of a workbook's sheets. An empty cell or row before a filled one counts, since it takes memory too. */
const MAX_CELLS = 20_000_000;
const EMPTY_ROW: string[] = [];

const TOO_MANY_CELLS = {
  zh: `工作簿最多 ${MAX_CELLS.toLocaleString('en')} 个单元格（含数据之间的空白）：请删去用不到的工作表、行和列`,
  en: `A workbook may have at most ${MAX_CELLS.toLocaleString('en')} cells, with the gaps between them: delete unused sheets, rows and columns`,
};

/** The row and column of an address such as 'AB12', both from 1. */
function positionOf(address: string): [number, number] {
  const [, letters, digits] = /^([A-Z]+)(\d+)$/.exec(address) ?? [];
  if (!letters) throw new Error('A cell has no valid address');
  return [Number(digits), [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0)];
}

/** Reads one workbook's sheets into rows of text. A limit is applied at the first cell that is past it. */
export function sheetReader(
  archive: Archive,
  lookups: CellLookups,
): (path: string) => Promise<Pick<Grid, 'rows' | 'merges'>> {
  let cellsLeft = MAX_CELLS;

  return async (path) => {
    const rows: string[][] = [];
    const merges: Merge[] = [];
    const [value, inline] = [textCollector('v'), textCollector('t')];
    let cells: string[] = [];
    let cell: Attributes | undefined;
    let [row, column, filledRows] = [0, 0, 0];

    function endCell(attributes: Attributes): void {
      // A cell without an address comes right after the one before it.
      [row, column] = attributes.r ? positionOf(attributes.r) : [row, column + 1];
      const [stored, typed] = [value.take(), inline.take()];
      const text = cellText(attributes, attributes.t === 'inlineStr' ? typed : stored, lookups);
      if (!text) return;
      if (column > MAX_IMPORT_COLUMNS) throw tooManyColumns(attributes.r);
      if (column <= cells.length) throw new Error('A cell is out of order');
      while (cells.length < column - 1) cells.push('');
      cells.push(text);
    }

    function endRow(): void {
      if (!cells.length) return;
      if (!(row > rows.length)) throw new Error('A row is out of order');
      if (row > MAX_SHEET_ROWS || ++filledRows > MAX_FILLED_ROWS) throw tooManyRows();
      cellsLeft -= row - rows.length - 1 + cells.length;
      if (cellsLeft < 0) throw unreadableWorkbook(TOO_MANY_CELLS);
      while (rows.length < row - 1) rows.push(EMPTY_ROW);
      // The copy has none of the spare room that a growing array keeps.
      rows.push(cells.slice());
      cells = [];
    }

    function addMerge(range = ''): void {
      if (!/^[A-Z]+\d+:[A-Z]+\d+$/.test(range)) return;
      const [[top = 0, left = 0] = [], [bottom = 0] = []] = range.split(':').map(positionOf);
      const isFilled = !!rows[top - 1]?.[left - 1];
      if (isFilled && bottom > top) merges.push({ column: left - 1, firstRow: top - 1, lastRow: bottom - 1 });
    }

    await archive.read(path, {
      open(tag, attributes) {
        if (tag === 'row') [row, column] = [Number(attributes().r ?? row + 1), 0];
        else if (tag === 'c') cell = attributes();
        else if (tag === 'mergeCell') addMerge(attributes().ref);
        else if (cell) (tag === 'v' ? value : inline).open(tag, attributes);
      },
      text(text) {
        value.text(text);
        inline.text(text);
      },
      close(tag) {
        if (tag === 'row') endRow();
        else if (cell && tag === 'c') {
          endCell(cell);
          cell = undefined;
        } else if (cell) (tag === 'v' ? value : inline).close(tag);
      },
    });
    return { rows, merges };
  };
}
