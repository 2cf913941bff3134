import { performance } from 'node:perf_hooks';
import type { Core } from '../../../kernel/app';
import type { Job } from '../../../platform/background';
import { repeat, together } from '../../../platform/background';
import { among } from '../../../platform/db/conditions';
import type { Db } from '../../../platform/db/database';
import { ordersById } from '../find';
import { fileBatches, hasBatches } from '../reading-batches';
import { priceLongCharge } from './long-charges';
import { workOutEdits } from './price-order';
import { saveOrders } from './save-orders';

const ORDERS_PER_ROUND = 50;
/** Piles' messages wait for a round, so it stops at about this many readings. The other orders wait for the next. */
const READINGS_PER_ROUND = 1000;
const IDLE_MS = 200;
const FILING_MS = 2000;
/** It rests this many times as long as it worked, so that a server with no time to spare leaves it to the sockets. */
const REST_FACTOR = { usual: 4, saturated: 20 };
const SATURATED = 0.7;

/** Brings stale orders up to date, oldest first. The mark is stored, so a restart loses nothing. */
export function startPricer(core: Core): Job {
  const { db, commit, hints, log, zone } = core;
  const stopping = new AbortController();
  /** The piles of the orders that wait for the pricing thread, by order. */
  const longCharges = new Map<number, number>();
  let lastLoad = performance.eventLoopUtilization();

  async function priceRound(tx: Db, ids: number[]) {
    const beganMs = performance.now();
    const stored = (await ordersById(tx, ids)).sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
    const edits = stored.map((order) => ({ order, facts: {} }));
    const { priced, long } = await workOutEdits(tx, zone, edits, READINGS_PER_ROUND);
    const orders = await saveOrders(
      tx,
      priced.filter(({ workedOut }) => workedOut),
    );
    return { orders, long, workedMs: performance.now() - beganMs };
  }

  async function priceSome(): Promise<number> {
    const { utilization } = performance.eventLoopUtilization(lastLoad);
    const stale = await db
      .selectFrom('orders')
      .select(['id', 'pileId'])
      .where('staleSinceMs', 'is not', null)
      .where((eb) => eb.not(among('id', [...longCharges.keys()])))
      .orderBy('staleSinceMs')
      .limit(ORDERS_PER_ROUND)
      .execute();
    lastLoad = performance.eventLoopUtilization();
    if (!stale.length) return IDLE_MS;

    const ids = stale.map(({ id }) => id);
    const piles = () => stale.map(({ pileId }) => pileId);
    const { orders, long, workedMs } = await commit((tx) => priceRound(tx, ids), { chore: 'pricing', piles });
    for (const { id, pileId } of stale) if (long.includes(id)) longCharges.set(id, pileId);
    for (const departmentId of new Set(orders.map((order) => order.departmentId))) hints.publish('order', departmentId);
    const restMs = workedMs * (utilization > SATURATED ? REST_FACTOR.saturated : REST_FACTOR.usual);
    const isBehind = stale.length === ORDERS_PER_ROUND || orders.length < stale.length;
    return isBehind ? restMs : Math.max(restMs, IDLE_MS);
  }

  async function priceNextLongCharge(): Promise<void> {
    const [next] = longCharges;
    if (!next) return;
    const [id, pileId] = next;
    await priceLongCharge(core, { id, pileId }, stopping.signal)
      .catch((error) => stopping.signal.aborted || Promise.reject(error))
      .finally(() => longCharges.delete(id));
  }

  const jobs = together(
    repeat(log, 'pricing stale orders', IDLE_MS, priceSome),
    repeat(log, 'pricing long charges', IDLE_MS, priceNextLongCharge),
    repeat(
      log,
      'filing readings',
      FILING_MS,
      async () => (await hasBatches(db)) && commit(fileBatches, { chore: 'filing' }),
    ),
  );
  return {
    stop() {
      stopping.abort();
      return jobs.stop();
    },
  };
}
