import { IMPORT_FIELDS, type ImportKind } from '../../../contract/imports/import-fields';
import {
  type ImportRemark,
  type ImportRun,
  listImportRemarks,
  takeImportKeys,
} from '../../../contract/imports/imports';
import { call } from '../../kit/api/client';
import { exportedRows } from '../../kit/api/stream';
import { download } from '../../kit/download';
import { type Sheet, type SheetKind, sheetFile } from '../../kit/list/sheet';
import { currentLanguage } from '../../kit/text';
import { useText } from './text';

async function save(name: string, titles: string[], rows: Sheet['rows'], kind: SheetKind): Promise<void> {
  download(await sheetFile({ columns: titles.map((title) => ({ title })), rows }, kind), `${name}.${kind}`);
}

/** Excel formats only cells that exist, and a code typed into any other would lose its zeros. */
const BLANK_ROWS = 1000;

/** A template has no example row, because someone would import it by mistake. */
export function saveTemplate(kind: ImportKind, format: SheetKind): Promise<void> {
  const titles = Object.values(IMPORT_FIELDS[kind])
    .filter(({ isAlternative }) => !isAlternative)
    .map(({ title }) => title[currentLanguage()]);
  const blanks = Array.from({ length: format === 'xlsx' ? BLANK_ROWS : 0 }, () => titles.map(() => ''));
  return save(useText.now(`${kind}Template`), titles, blanks, format);
}

/** Saves the rejected rows under the file's own headers, so that the rows can be mended and imported as they are. */
export async function saveRejected({ id }: ImportRun): Promise<void> {
  const rejected = await exportedRows<ImportRemark>(listImportRemarks, { id, rejected: true });
  const headers = rejected[0]?.cells.map(({ header }) => header) ?? [];
  const rows = rejected.map(({ cells, reason }) => [...cells.map(({ typed }) => typed), reason]);
  await save(useText.now('rejectedFile', { id }), [...headers, useText.now('reason')], rows, 'xlsx');
}

/** CSV needs no code to be loaded, so nothing can fail between taking the keys and saving them. */
export async function saveKeys({ id }: ImportRun): Promise<void> {
  const { keys } = await call(takeImportKeys, { id }, { quiet: true, timeoutMs: 120_000 });
  const rows = keys.map(({ code, password }) => [code, password]);
  await save(useText.now('keysFile', { id }), [useText.now('pileCode'), useText.now('key')], rows, 'csv');
}
