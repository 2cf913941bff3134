import { sql } from 'kysely';
import { amongMany, bulkRows, groupsOf } from '../../../platform/db/bulk-rows';
import type { Db, Row } from '../../../platform/db/database';
import { sideBySide } from '../../../platform/db/side-by-side';
import { ordersById } from '../find';
import { startKeyOf, stopKeyOf } from './match';
import type { Arrival } from './pile-state';

type Order = Row<'orders'>;
type Keyed = [pileId: number, key: string];

/** How many of a pile's orders with the same name are looked at. No event is still on its way for an older one. */
const MAX_NAMESAKES = 20;

const asKeys = bulkRows({ pileId: 'bigint', key: 'text' });

export async function withKey(db: Db, column: 'startKey' | 'stopKey', keys: Keyed[]): Promise<Order[]> {
  if (!keys.length) return [];
  const { rows } = await sql<Order>`
    select orders.* from ${asKeys(db, keys)} as asked cross join orders
    where orders."pileId" = asked."pileId" and ${sql.ref(`orders.${column}`)} = asked.key`.execute(db);
  return rows;
}

/** An id counts only on the pile that it was given to. */
async function withId(db: Db, idsByPile: Map<number, number>): Promise<Order[]> {
  if (!idsByPile.size) return [];
  return (await ordersById(db, [...idsByPile.values()])).filter(({ id, pileId }) => idsByPile.get(pileId) === id);
}

async function withName(db: Db, names: Keyed[]): Promise<Order[]> {
  if (!names.length) return [];
  const isNamesake = sql`orders."pileId" = asked."pileId" and orders."pileRef" = asked.key`;
  const { rows } = await sql<Order>`
    with newest as materialized (
      select asked.*, (select id from orders where ${isNamesake} order by id desc limit 1 offset ${sql.lit(MAX_NAMESAKES)}) as "afterId"
      from ${asKeys(db, names)} as asked)
    select orders.* from newest as asked cross join orders
    where ${isNamesake} and orders.id > coalesce(asked."afterId", 0)`.execute(db);
  return rows;
}

export async function openOrdersOfPiles(db: Db, pileIds: number[], exceptIds: number[] = []): Promise<Order[]> {
  if (!pileIds.length) return [];
  return db
    .selectFrom('orders')
    .selectAll()
    .where(amongMany(db, 'pileId', pileIds))
    .where('endedBy', 'is', null)
    .where((eb) => eb.not(amongMany(db, 'id', exceptIds)))
    .execute();
}

/** By pile and newest first, the orders that each event may be about. One statement serves each way of naming them. */
export async function loadCandidates(db: Db, arrivals: Arrival[]): Promise<Map<number, Order[]>> {
  const [names, starts, stops]: [Keyed[], Keyed[], Keyed[]] = [[], [], []];
  const guessing: number[] = [];
  const ids = new Map<number, number>();
  for (const { pileId, event } of arrivals) {
    const { ref, end } = event;
    if (ref.by === 'name') names.push([pileId, ref.name]);
    if (ref.by === 'start') starts.push([pileId, startKeyOf(event)]);
    if (ref.by === 'id' && end) ids.set(pileId, ref.id);
    if (ref.by === 'guess') guessing.push(pileId);
    if (ref.by === 'guess' && end) stops.push([pileId, stopKeyOf(end)]);
  }
  const found = await sideBySide(
    db,
    () => withId(db, ids),
    () => withName(db, names),
    () => withKey(db, 'startKey', starts),
    () => withKey(db, 'stopKey', stops),
    () => openOrdersOfPiles(db, guessing),
  );
  return groupsOf(
    found.flat().sort((a, b) => b.id - a.id),
    ({ pileId }) => pileId,
  );
}
