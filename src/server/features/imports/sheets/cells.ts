import { unreadableCell } from './refusals';

/** What people and programs put in a cell that has no value. */
const NOTHING = /^(|NA|N\/A|n\/a|n\.a\.|NULL|null|\\N|None|NaN|nan|NaT|[-–—－/]+|无|暂无|空)$/;
const SPREADSHEET_ERROR = /^#(#+|N\/A|[A-Z/0]+[!?])$/;
const DITTO = /^(同上|同前|〃|ditto|same as above)$/i;
const MAX_CELL_LENGTH = 500;

export function isBlank(cell: string): boolean {
  return NOTHING.test(cell);
}

/** Refuses what cannot be a value of any kind. */
export function checkCell(cell: string): void {
  if (SPREADSHEET_ERROR.test(cell)) {
    throw unreadableCell({ zh: '是表格的错误值，请填入实际内容', en: 'Is a spreadsheet error: type the value itself' });
  }
  if (DITTO.test(cell)) {
    throw unreadableCell({ zh: '请填入实际内容，不要写“同上”', en: 'Refers to the row above: type the value itself' });
  }
  if (cell.includes('\uFFFD')) {
    throw unreadableCell({
      zh: '含有乱码：请在导入时指定文件编码，或重新输入',
      en: "Has a damaged character: choose the file's encoding, or type it again",
    });
  }
  if (cell.length > MAX_CELL_LENGTH) {
    throw unreadableCell({
      zh: `不能超过 ${MAX_CELL_LENGTH} 个字符`,
      en: `Must be at most ${MAX_CELL_LENGTH} characters`,
    });
  }
}

const EXPONENT = /^(\d)(?:[.,](\d+)e\+?|e\+)(\d{1,2})$/i;
const GROUPED = /^\d{1,3}(?:([, '])\d{3}(?:\1\d{3})*|(?:\.\d{3}){4,})$/;

/** Reads a code or a phone number, undoing the formats that a spreadsheet gives to what it takes for a number. */
export function readCode(cell: string): string {
  const typed = cell.normalize('NFKC');
  const [, first, rest = '', exponent] = EXPONENT.exec(typed) ?? [];
  if (first) {
    // Trailing zeros may be padding, so only a last digit that is not zero proves that none was lost.
    const digits = rest.replace(/0+$/, '');
    if (digits.length === Number(exponent) && digits.length < 15) return first + digits;
    throw unreadableCell({
      zh: '已被表格软件改成科学计数法，后几位数字已丢失：请把此列设为“文本”，再重新填入',
      en: 'A spreadsheet turned it into scientific notation, which loses digits: format the column as text, and enter it again',
    });
  }
  const whole = typed.replace(/^([\d, ']+)[.,]0{1,2}$/, '$1');
  return GROUPED.test(whole) ? whole.replace(/\D/g, '') : whole;
}
