import { DAY_MS } from '../../../calendar/business-time';
import type { App } from '../../kernel/app';
import { startPruning } from '../../kernel/pruning';
import { type Job, repeat, together } from '../../platform/background';
import type { Db } from '../../platform/db/database';
import { stepRepricing } from './repricing/step';

const IDLE_MS = 1000;
const PRUNED_AT_ONCE = 2000;

/** Gives each unfinished repricing a step, so that a large one does not hold up a small one. */
async function stepAll(app: App): Promise<number> {
  const unfinished = await app.db
    .selectFrom('repricings')
    .select('id')
    .where('status', '!=', 'done')
    .where((eb) => eb.or([eb('status', '=', 'previewing'), eb('isConfirmed', '=', 1)]))
    .orderBy('id')
    .execute();
  let restMs = unfinished.length ? 0 : IDLE_MS;
  for (const { id } of unfinished) restMs += (await stepRepricing(app, id)) ?? 0;
  return restMs;
}

/** Deletes some of a preview that nobody accepted within a day. Returns whether it found one. */
export async function prunePreviews(tx: Db, nowMs: number): Promise<boolean> {
  const old = await tx
    .selectFrom('repricings')
    .select('id')
    .where('isConfirmed', '=', 0)
    .where('status', '=', 'previewed')
    .where('createdAtMs', '<', nowMs - DAY_MS)
    .executeTakeFirst();
  if (!old) return false;
  const some = tx.selectFrom('repricingItems').select('id').where('repricingId', '=', old.id).limit(PRUNED_AT_ONCE);
  // With part of its items gone, it must no longer pass for what was shown.
  await tx.updateTable('repricings').set({ basis: '' }).where('id', '=', old.id).execute();
  const { numDeletedRows } = await tx.deleteFrom('repricingItems').where('id', 'in', some).executeTakeFirstOrThrow();
  if (numDeletedRows < PRUNED_AT_ONCE) await tx.deleteFrom('repricings').where('id', '=', old.id).execute();
  return true;
}

export function startCorrectionJobs(app: App): Job {
  return together(
    repeat(app.log, 'repricing', IDLE_MS, () => stepAll(app)),
    startPruning(app, 'previews', (tx) => prunePreviews(tx, Date.now())),
  );
}
