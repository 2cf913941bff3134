import { type SqlBool, sql } from 'kysely';
import { DAY_MS } from '../../../calendar/business-time';
import { among } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';

/** Small enough that the piles' messages do not wait long for a round. */
const ORDERS_PER_ROUND = 20;
/** Written out, as the index `orders_prunable` has it. An order that is open or in review keeps its readings. */
const isPrunable = sql<SqlBool>`status = 'finished' and imported = 0 and "prunedAtMs" is null`;

/** Age counts from when we heard of a charge, so that a charge reported late has as long to receive late readings. */
function pastKeeping(db: Db, keptDays: number, nowMs: number) {
  const beforeMs = nowMs - keptDays * DAY_MS;
  return db
    .selectFrom('orders')
    .select(['id', 'pileId'])
    .where(isPrunable)
    .where('startArrivedAtMs', '<', beforeMs)
    .where(sql<SqlBool>`coalesce("stopArrivedAtMs", "endedAtMs") < ${beforeMs}`)
    .where('staleSinceMs', 'is', null)
    .orderBy('startArrivedAtMs')
    .limit(ORDERS_PER_ROUND);
}

/** The piles of the orders that the next round will prune. */
export async function pilesToPrune(db: Db, keptDays: number, nowMs: number): Promise<number[]> {
  return (await pastKeeping(db, keptDays, nowMs).execute()).map(({ pileId }) => pileId);
}

/** Deletes the readings of some orders that are past their keeping, of these piles or any. Returns whether it found some. */
export async function pruneReadings(tx: Db, keptDays: number, nowMs: number, pileIds?: number[]): Promise<boolean> {
  const due = await pastKeeping(tx, keptDays, nowMs).execute();
  const orders = due.filter(({ pileId }) => pileIds?.includes(pileId) ?? true);
  if (!orders.length) return false;
  const ids = orders.map(({ id }) => id);
  await tx.updateTable('orders').set({ prunedAtMs: nowMs }).where(among('id', ids)).execute();
  await tx.deleteFrom('readings').where(among('orderId', ids)).execute();
  return true;
}
