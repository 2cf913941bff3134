import { HOUR_MS } from '../../../calendar/business-time';
import { LEFTOVER_HOURS, type MadeKey } from '../../../contract/imports/imports';
import type { Text } from '../../../contract/kernel/text';
import { withoutIdNumbers } from '../../kernel/masking';
import { inChunks } from '../../platform/db/chunks';
import { bit } from '../../platform/db/columns';
import type { Db } from '../../platform/db/database';
import type { Commit } from '../../platform/db/group-commit';
import type { ReadFile } from './reading/file';
import type { Typed } from './reading/row';
import { squeeze } from './sheets/grid';

/** A rejected row, or a note on one that was imported. */
export interface Remark {
  row: number;
  rejected: boolean;
  reason: Text;
  typed: Typed;
}

export async function keepRemarks(tx: Db, importId: number, { headers }: ReadFile, remarks: Remark[]): Promise<void> {
  const rows = remarks.map(({ row, rejected, reason, typed }) => {
    const cells = Object.entries(rejected ? typed : {}).map(([field, cell]) => ({
      field,
      header: headers[field] ?? '',
      typed: withoutIdNumbers(cell),
    }));
    return {
      importId,
      rowNumber: row,
      rejected: bit(rejected),
      reason: JSON.stringify(reason),
      cells: JSON.stringify(cells),
      squeezed: cells.map((cell) => ` ${squeeze(cell.typed)} `).join(''),
    };
  });
  for (const chunk of inChunks(rows)) await tx.insertInto('importRemarks').values(chunk).execute();
}

export async function keepKeys(tx: Db, importId: number, keys: MadeKey[]): Promise<void> {
  const rows = keys.map((key) => ({ ...key, importId }));
  for (const chunk of inChunks(rows)) await tx.insertInto('importKeys').values(chunk).execute();
}

const PRUNED_AT_ONCE = 500;

/** Deletes some of what old imports left. Returns whether there may be more. */
export async function pruneLeftovers(db: Db, commit: Commit): Promise<boolean> {
  const old = db
    .selectFrom('imports')
    .select('id')
    .where('activeAtMs', '<', Date.now() - LEFTOVER_HOURS * HOUR_MS);
  for (const table of ['importKeys', 'importRemarks'] as const) {
    const rows = await db.selectFrom(table).select('id').where('importId', 'in', old).limit(PRUNED_AT_ONCE).execute();
    if (!rows.length) continue;
    const ids = rows.map(({ id }) => id);
    await commit((tx) => tx.deleteFrom(table).where('id', 'in', ids).execute(), { chore: 'pruning' });
    return true;
  }
  return false;
}
