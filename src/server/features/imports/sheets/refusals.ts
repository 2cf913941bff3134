import type { Text } from '../../../../contract/kernel/text';
import { fieldRefusal, Refusal } from '../../../kernel/refusal';

/** Refuses a whole file. For a text file the cause may be a wrong guess of its encoding. */
export function unreadableFile(text: Text): Refusal {
  return fieldRefusal('file', 'unreadableFile', text);
}

/** Refuses a whole workbook. It has its own reason, because choosing an encoding cannot help. */
export function unreadableWorkbook(text: Text): Refusal {
  return fieldRefusal('file', 'unreadableWorkbook', text);
}

/** Refuses one cell, which rejects its row. The caller knows the cell's field, and adds it: see `cellsOf`. */
export function unreadableCell(text: Text): Refusal {
  return new Refusal(400, 'unreadableCell', text);
}
