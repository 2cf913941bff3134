import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import type { Core } from '../../../kernel/app';
import type { Db, Row } from '../../../platform/db/database';
import { startThread } from '../../../platform/threads';
import { ordersById } from '../find';
import type { Reading } from '../readings';
import { BEING_PRICED } from '../tables';
import type { LongCharge } from './packed-readings';
import { packReadings } from './packed-readings';
import { loadPrices } from './price-order';
import { saveOrders } from './save-orders';
import type { WorkedOut } from './work-out';

type Order = Row<'orders'>;

const READINGS_PER_PAGE = 2000;

/** Reads a page at a time, so that piles are answered in between. */
async function packedReadingsOf(db: Db, orderId: number, stopping: AbortSignal): Promise<LongCharge['packed']> {
  const key = ['reportedAtMs', 'milliWh', 'powerW'] as const;
  const all = db.selectFrom('readings').selectAll().where('orderId', '=', orderId);
  const pages = key.reduce((query, column) => query.orderBy(column), all).limit(READINGS_PER_PAGE);
  const packed: LongCharge['packed'] = [];
  for (let page = await pages.execute(); page.length; await nextTurn(undefined, { signal: stopping })) {
    packed.push(packReadings(page));
    const last = page.at(-1) as Reading;
    page = await pages
      .where(
        sql<SqlBool>`("reportedAtMs", "milliWh", "powerW") > (${last.reportedAtMs}, ${last.milliWh}, ${last.powerW})`,
      )
      .execute();
  }
  return packed;
}

async function workOutOnThread({ db, zone }: Core, order: Order, stopping: AbortSignal): Promise<WorkedOut> {
  const packed = await packedReadingsOf(db, order.id, stopping);
  const workerData: LongCharge = { order, packed, zone, prices: (await loadPrices(db, [order]))(order.pileId) };
  const thread = startThread('pricing-thread', { workerData, transferList: packed.map(({ buffer }) => buffer) });
  try {
    return (await once(thread, 'message', { signal: stopping }))[0];
  } finally {
    await thread.terminate();
  }
}

/** Apart from what every further reading changes, which leaves the order stale and so is not lost. */
function isUnchanged(before: Order, now: Order): boolean {
  const lasting = (order: Order): string => JSON.stringify({ ...order, staleSinceMs: null, pileAccount: null });
  return lasting(before) === lasting(now);
}

/** Prices one order outside any transaction, and stores the result unless the order's facts changed meanwhile. */
export async function priceLongCharge(
  core: Core,
  { id, pileId }: Pick<Order, 'id' | 'pileId'>,
  stopping: AbortSignal,
): Promise<void> {
  const options = { chore: 'pricing', piles: () => [pileId] };
  const order = await core.commit(
    (tx) =>
      tx
        .updateTable('orders')
        .set({ staleSinceMs: BEING_PRICED })
        .where('id', '=', id)
        .where('staleSinceMs', 'is not', null)
        .returningAll()
        .executeTakeFirst(),
    options,
  );
  if (!order) return;
  const workedOut = await workOutOnThread(core, order, stopping);
  await core.commit(async (tx) => {
    const [now] = await ordersById(tx, [id]);
    if (!now || !isUnchanged(order, now)) return;
    const staleSinceMs = now.staleSinceMs === BEING_PRICED ? null : now.staleSinceMs;
    await saveOrders(tx, [{ order: now, facts: { staleSinceMs }, workedOut }]);
  }, options);
  core.hints.publish('order', order.departmentId);
}
