import { amongMany } from '../../platform/db/bulk-rows';
import type { Db, Row } from '../../platform/db/database';

/** Nothing that a pile says later changes an order that an operator has settled, or whose readings are pruned. */
export function isFinal({ settledWh, prunedAtMs }: Row<'orders'>): boolean {
  return settledWh !== null || prunedAtMs !== null;
}

export function ordersById(db: Db, ids: number[]): Promise<Row<'orders'>[]> {
  return db
    .selectFrom('orders')
    .selectAll()
    .where(amongMany(db, 'id', ids))
    .execute();
}

export function billLinesOf(db: Db, orderId: number): Promise<Row<'billLines'>[]> {
  return db.selectFrom('billLines').selectAll().where('orderId', '=', orderId).orderBy('position').execute();
}
