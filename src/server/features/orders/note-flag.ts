import type { OrderFlag } from '../../../contract/orders/order-flags';
import type { Db } from '../../platform/db/database';
import { isFinal, ordersById } from './find';
import { withFlag } from './pricing/figures';

/** Flags an order with what another feature has found out. The background then prices it, which shows the flag. */
export async function noteFlag(tx: Db, orderId: number, flag: OrderFlag, atMs: number): Promise<void> {
  const [order] = await ordersById(tx, [orderId]);
  if (!order || isFinal(order)) return;
  const noted = { notedFlags: withFlag(order.notedFlags, flag), staleSinceMs: atMs };
  await tx.updateTable('orders').set(noted).where('id', '=', orderId).execute();
}
