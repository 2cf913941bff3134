import { HOUR_MS, MINUTE_MS } from '../../../calendar/business-time';
import { IMPORT_RETENTION_HOURS } from '../../../contract/imports/imports';
import type { App } from '../../kernel/app';
import { type Job, repeat } from '../../platform/background';
import type { Db } from '../../platform/db/database';
import type { Commit } from '../../platform/db/group-commit';

const PRUNE_EVERY_MS = 10 * MINUTE_MS;
const PRUNE_REST_MS = 20;
const PRUNED_AT_ONCE = 500;

/** Deletes one chunk of the keys or remarks of old imports. Returns whether there may be more. */
export async function pruneImports(db: Db, commit: Commit): Promise<boolean> {
  const old = db
    .selectFrom('imports')
    .select('id')
    .where('activeAtMs', '<', Date.now() - IMPORT_RETENTION_HOURS * HOUR_MS);
  for (const table of ['importKeys', 'importRemarks'] as const) {
    const rows = await db.selectFrom(table).select('id').where('importId', 'in', old).limit(PRUNED_AT_ONCE).execute();
    if (!rows.length) continue;
    const ids = rows.map(({ id }) => id);
    await commit((tx) => tx.deleteFrom(table).where('id', 'in', ids).execute(), { chore: 'pruning' });
    return true;
  }
  return false;
}

export function startImportJobs({ db, commit, log }: Pick<App, 'db' | 'commit' | 'log'>): Job {
  return repeat(log, 'pruning imports', PRUNE_EVERY_MS, async () =>
    (await pruneImports(db, commit)) ? PRUNE_REST_MS : PRUNE_EVERY_MS,
  );
}
