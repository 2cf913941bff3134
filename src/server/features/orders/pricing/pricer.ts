import { performance } from 'node:perf_hooks';
import type { Core } from '../../../kernel/app';
import { type Job, repeat, together } from '../../../platform/background';
import { orderById } from '../find';
import { fileBatches, hasBatches } from '../reading-batches';
import { refreshOrder } from './price-order';

const ORDERS_PER_ROUND = 10;
/** Piles' messages wait for the round, and a long charge takes a while to price. The rest wait for the next round. */
const ROUND_MS = 3;
const IDLE_MS = 200;
const FILING_MS = 2000;
/** It rests this many times as long as it worked, so that a server with no time to spare leaves it to the sockets. */
const REST_FACTOR = { usual: 4, saturated: 20 };
const SATURATED = 0.9;
const CHORE = { chore: 'pricing' };

/** Brings stale orders up to date, oldest first. The mark is stored, so a restart loses nothing. */
export function startPricer({ db, commit, hints, log, zone }: Core): Job {
  async function refresh(id: number, round: { workedMs: number }): Promise<void> {
    const order = await commit(async (tx) => {
      if (round.workedMs > ROUND_MS) return undefined;
      const beganMs = performance.now();
      const stored = await orderById(tx, id);
      const priced = stored && (await refreshOrder(tx, zone, stored));
      round.workedMs += performance.now() - beganMs;
      return priced;
    }, CHORE);
    if (order) hints.publish('order', order.departmentId);
  }

  let lastLoad = performance.eventLoopUtilization();
  async function priceSome(): Promise<number> {
    const { utilization } = performance.eventLoopUtilization(lastLoad);
    const stale = await db
      .selectFrom('orders')
      .select('id')
      .where('staleSinceMs', 'is not', null)
      .orderBy('staleSinceMs')
      .limit(ORDERS_PER_ROUND)
      .execute();
    const round = { workedMs: 0 };
    await Promise.all(stale.map(({ id }) => refresh(id, round)));
    lastLoad = performance.eventLoopUtilization();
    const restMs = round.workedMs * (utilization > SATURATED ? REST_FACTOR.saturated : REST_FACTOR.usual);
    const isBehind = stale.length === ORDERS_PER_ROUND || round.workedMs > ROUND_MS;
    return isBehind ? restMs : Math.max(restMs, IDLE_MS);
  }

  return together(
    repeat(log, 'pricing stale orders', IDLE_MS, priceSome),
    repeat(log, 'filing readings', FILING_MS, async () => (await hasBatches(db)) && commit(fileBatches, CHORE)),
  );
}
