import type { MadeKey } from '../../../contract/imports/imports';
import type { Change } from '../../kernel/change';
import { Refusal } from '../../kernel/refusal';
import { inChunks } from '../../platform/db/chunks';
import type { Db } from '../../platform/db/database';
import { getImport } from './history';

/** Keeps the keys that an import made for new piles, until their one download. */
export async function saveKeys(tx: Db, importId: number, keys: MadeKey[]): Promise<void> {
  const rows = keys.map((key) => ({ ...key, importId }));
  for (const chunk of inChunks(rows)) await tx.insertInto('importKeys').values(chunk).execute();
}

/** Hands over an import's keys and deletes them, so that they can be read only once. */
export async function takeImportKeys(change: Change, id: number): Promise<{ keys: MadeKey[] }> {
  const { tx, actor } = change;
  if ((await getImport({ db: tx, actor }, id)).status === 'running') {
    throw new Refusal(409, 'importRunning', {
      zh: '请等导入结束后再下载密钥',
      en: 'Wait for the import to end, then take its keys',
    });
  }
  const taken = await tx.deleteFrom('importKeys').where('importId', '=', id).returningAll().execute();
  if (!taken.length) {
    throw new Refusal(409, 'keysGone', {
      zh: '没有可下载的密钥：它们已被下载过或已过期。可以在充电桩页面重置密钥',
      en: "There are no keys to take: they were taken already, or expired. A key can be reset on its pile's page",
    });
  }
  change.audit({ subject: `#${id}`, detail: { keys: taken.length } });
  return { keys: taken.sort((a, b) => a.id - b.id) };
}
