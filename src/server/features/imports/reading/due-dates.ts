import type { DueDateField } from '../../../../contract/imports/import-fields';
import { Iccid } from '../../../../contract/kernel/formats';
import { readCode } from '../sheets/cells';
import { unreadableCell } from '../sheets/refusals';
import { dayColumns } from './columns';
import { readPileCode, readSerialNumber } from './piles';
import type { ReaderInput, RowCells } from './row';
import { validated } from './row';

/** One row of a carrier's list of SIM cards, or of a list of verified meters. */
export interface DueDateRow {
  code: string | undefined;
  iccid: string | undefined;
  serialNumber: string | undefined;
  simExpiresOn: string | undefined;
  meterExpiresOn: string | undefined;
}

function readIccid(cell: string): string {
  const iccid = validated(Iccid, readCode(cell));
  // A spreadsheet keeps 15 digits of a number.
  if (!/^\d{15}0{5}$/.test(iccid)) return iccid;
  throw unreadableCell({
    zh: '后 5 位已被表格软件改成 0：请把此列设为“文本”，再重新填入',
    en: 'A spreadsheet turned its last five digits into zeros: format the column as text, and enter it again',
  });
}

export function dueDateReader(input: ReaderInput<DueDateField>): (cells: RowCells<DueDateField>) => DueDateRow {
  const readDay = dayColumns(input, ['simExpiresOn', 'meterExpiresOn']);
  return ({ read }) => ({
    code: read('code', readPileCode),
    iccid: read('iccid', readIccid),
    serialNumber: read('serialNumber', readSerialNumber),
    simExpiresOn: read('simExpiresOn', readDay),
    meterExpiresOn: read('meterExpiresOn', readDay),
  });
}
