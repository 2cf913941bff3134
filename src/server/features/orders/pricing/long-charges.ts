import type { Core } from '../../../kernel/app';
import type { Row } from '../../../platform/db/database';
import { ordersById } from '../find';
import { BEING_PRICED } from '../tables';
import { onThread } from './on-thread';
import { saveOrders } from './save-orders';
import { withSurcharges } from './surcharges';

type Order = Row<'orders'>;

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
  const workedOut = await onThread('workOut', core, order, stopping);
  await core.commit(async (tx) => {
    const [now] = await ordersById(tx, [id]);
    if (!now || !isUnchanged(order, now)) return;
    const staleSinceMs = now.staleSinceMs === BEING_PRICED ? null : now.staleSinceMs;
    await saveOrders(tx, await withSurcharges(tx, core.zone, [{ order: now, facts: { staleSinceMs }, workedOut }]));
  }, options);
  core.hints.publish('order', order.departmentId);
}
