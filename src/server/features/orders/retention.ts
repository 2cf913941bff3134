import { type SqlBool, sql } from 'kysely';
import { DAY_MS, MINUTE_MS } from '../../../calendar/business-time';
import { type Job, repeat } from '../../platform/background';
import { among } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import type { ChargingDeps } from '../connections/deps';

export interface Retention {
  readingDays: number;
  messageLogDays: number;
}

/** Small enough that the piles' messages do not wait long for a round. */
const ORDERS_PER_ROUND = 20;
const MESSAGES_PER_ROUND = 1000;
const BUSY_MS = 50;

/** Written out, as the index `orders_prunable` has it. An order that is open or in review keeps its readings. */
const isPrunable = sql<SqlBool>`status = 'finished' and imported = 0 and "prunedAtMs" is null`;

export function startPruning({ commit, log }: ChargingDeps, retention: Retention): Job {
  return repeat(log, 'pruning', MINUTE_MS, async () =>
    (await commit((tx) => prune(tx, retention, Date.now()), { chore: 'pruning' })) ? BUSY_MS : MINUTE_MS,
  );
}

/** Deletes some of the readings and logged messages that are past their keeping. Returns whether it found any. */
export async function prune(tx: Db, { readingDays, messageLogDays }: Retention, nowMs: number): Promise<boolean> {
  const hadReadings = await pruneReadings(tx, nowMs - readingDays * DAY_MS, nowMs);
  // Ids rise with time, so the oldest are found without an index on time.
  const oldest = tx.selectFrom('pileMessages').select('id').orderBy('id').limit(MESSAGES_PER_ROUND);
  const { numDeletedRows } = await tx
    .deleteFrom('pileMessages')
    .where('id', 'in', oldest)
    .where('atMs', '<', nowMs - messageLogDays * DAY_MS)
    .executeTakeFirstOrThrow();
  return hadReadings || numDeletedRows > 0;
}

/** Age counts from when we heard of a charge, so that one from a pile's backlog has as long for its late parts. */
async function pruneReadings(tx: Db, beforeMs: number, nowMs: number): Promise<boolean> {
  const orders = await tx
    .selectFrom('orders')
    .select('id')
    .where(isPrunable)
    .where('startArrivedAtMs', '<', beforeMs)
    .where(sql<SqlBool>`coalesce("stopArrivedAtMs", "endedAtMs") < ${beforeMs}`)
    .where('staleSinceMs', 'is', null)
    .orderBy('startArrivedAtMs')
    .limit(ORDERS_PER_ROUND)
    .execute();
  if (!orders.length) return false;
  const ids = orders.map(({ id }) => id);
  await tx.updateTable('orders').set({ prunedAtMs: nowMs }).where(among('id', ids)).execute();
  await tx.deleteFrom('readings').where(among('orderId', ids)).execute();
  return true;
}
