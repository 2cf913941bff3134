import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Db } from '../db/database';
import { type GroupCommit, NO_PILES } from '../db/group-commit';

/** A store that has not answered by then counts as down. */
const ANSWER_MS = 3000;
/**
 * On a full disk small writes may still succeed, so one success proves little. An outage counts as over only when a
 * large trial write succeeds, at least this long after the last failure.
 */
const TRIAL_AFTER_MS = 2000;
const TRIAL_BYTES = 64 * 1024;
const TRIAL = 'healthTrial';

export type Health = 'well' | 'unreachable' | 'unwritable' | 'stalled';

/**
 * Returns the check of whether this node can store a message now. It sends an empty transaction the way that a message
 * goes. Anyone may call it, so it writes rows only to see whether an outage is over.
 */
export function healthOf(db: Db, { commit, onBatch }: GroupCommit): () => Promise<Health> {
  let failedAtMs: number | undefined;
  let checking: Promise<Health> | undefined;
  /** What it means if the check in progress takes too long. */
  let overdue: Health = 'unreachable';
  onBatch(({ isOutage }) => {
    if (isOutage) failedAtMs = performance.now();
  });

  async function tryWriting(): Promise<void> {
    const row = { name: TRIAL, value: randomBytes(TRIAL_BYTES / 2).toString('hex') };
    await commit((tx) =>
      tx
        .insertInto('installation')
        .values(row)
        .onConflict((conflict) => conflict.column('name').doUpdateSet(row))
        .execute(),
    );
    await commit((tx) => tx.deleteFrom('installation').where('name', '=', TRIAL).execute());
    failedAtMs = undefined;
  }

  async function check(): Promise<Health> {
    overdue = 'unreachable';
    await db.selectFrom('installation').select('name').limit(1).execute();
    overdue = 'stalled';
    // A failure is noted by the listener above.
    if (failedAtMs === undefined) await commit(async () => {}, NO_PILES).catch(() => {});
    if (failedAtMs !== undefined && performance.now() - failedAtMs > TRIAL_AFTER_MS) await tryWriting().catch(() => {});
    return failedAtMs === undefined ? 'well' : 'unwritable';
  }

  return () => {
    checking ??= check()
      .catch((): Health => 'unreachable')
      .finally(() => {
        checking = undefined;
      });
    return Promise.race([checking, sleep(ANSWER_MS, undefined, { ref: false }).then(() => overdue)]);
  };
}
