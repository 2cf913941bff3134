import { sql } from 'kysely';
import type { Db, Row } from '../../platform/db/database';
import { precompiled } from '../../platform/db/precompiled';
import type { ChargeEvent } from '../../protocols/port';
import { pileRecordOf } from './pile-record';

/** How many of a pile's orders with the same name are looked at. No event is still on its way for an older one. */
const MAX_NAMESAKES = 20;

const findById = precompiled((db, { id }: { id: number }) => db.selectFrom('orders').selectAll().where('id', '=', id));

const findNamesakes = precompiled((db, { pileId, ref }: { pileId: number; ref: string }) =>
  db
    .selectFrom('orders')
    .selectAll()
    .where('pileId', '=', pileId)
    .where('pileRef', '=', ref)
    .orderBy('id', 'desc')
    .limit(sql.lit(MAX_NAMESAKES)),
);

export async function orderById(db: Db, id: number): Promise<Row<'orders'> | undefined> {
  return (await findById(db, { id }))[0];
}

/** Nothing that a pile says later changes an order that an operator has settled, or whose readings are pruned. */
export function isFinal({ settledWh, prunedAtMs }: Row<'orders'>): boolean {
  return settledWh !== null || prunedAtMs !== null;
}

/** An id counts only on the pile that it was given to. */
export async function orderOnPile(db: Db, pileId: number, orderId: number): Promise<Row<'orders'> | undefined> {
  const order = await orderById(db, orderId);
  return order?.pileId === pileId ? order : undefined;
}

/** The order that an event is about. Some piles count their names from 1 again after a restart, so time decides too. */
export async function namedOrder(
  db: Db,
  pileId: number,
  { ref, start, end, atMs }: ChargeEvent,
): Promise<Row<'orders'> | undefined> {
  const namesakes = await findNamesakes(db, { pileId, ref });
  if (start && !end) {
    return (
      namesakes.find((order) => order.startReportedAtMs === start.atMs) ??
      namesakes.find((order) => !pileRecordOf(order).hasStart)
    );
  }
  const newestFirst = namesakes.toSorted((a, b) => b.startedAtMs - a.startedAtMs);
  return (
    newestFirst.find((order) => (order.startReportedAtMs ?? 0) <= (atMs ?? Number.POSITIVE_INFINITY)) ?? newestFirst[0]
  );
}
