import { sql } from 'kysely';
import type { Change } from '../../../kernel/change';
import { afterJoining, bulkRows, groupsOf } from '../../../platform/db/bulk-rows';
import type { Db, Row } from '../../../platform/db/database';
import { flagsIn, withFlag } from '../pricing/figures';
import { priceOrders } from '../pricing/price-order';
import type { OrderEdit } from '../pricing/save-orders';
import { judgeTag, loadRights } from '../rights';
import { withKey } from './load-candidates';
import { newOrder } from './open-order';
import type { ChargeSpan, OverlapFlag } from './overlaps';
import { heldUntilMs, looksAlike, OVERLAP_FLAGS, overlapOf, SAME_TIME_MS, spanOf } from './overlaps';
import type { Surroundings } from './pile-state';

type Order = Row<'orders'>;

/** A charge from another platform's history: a new one, or the end of one that was imported while it ran. */
export interface ImportedCharge extends ChargeSpan {
  pile: Row<'piles'>;
  /** What the charge is known by on its pile, so that a second import finds it. */
  startKey: string;
  tag: string | null;
  overlap: OverlapFlag | undefined;
  /** The order that it completes. */
  order: Order | undefined;
}

/** How many of the orders that began before a charge are checked for reaching into it. It bounds each lookup. */
const EARLIER_ORDERS_CHECKED = 20;

const asPeriods = bulkRows({ pileId: 'bigint', fromMs: 'bigint', toMs: 'bigint' });

async function ordersDuring(db: Db, charges: [pileId: number, span: ChargeSpan][]): Promise<Order[]> {
  if (!charges.length) return [];
  const periods = charges.map(([pileId, span]) => [
    pileId,
    span.startMs - SAME_TIME_MS,
    heldUntilMs(span) + SAME_TIME_MS,
  ]);
  const { rows } = await sql<Order>`
    with periods as materialized (
      select asked.*, coalesce((
        select "startedAtMs" from orders where orders."pileId" = asked."pileId" and "startedAtMs" < asked."fromMs"
        order by "startedAtMs" desc limit 1 offset ${sql.lit(EARLIER_ORDERS_CHECKED - 1)}), 0) as "earliestMs"
      from ${asPeriods(db, periods)} as asked)
    select orders.* from periods as asked cross join orders
    where orders."pileId" = asked."pileId" and orders."startedAtMs" between asked."earliestMs" and asked."toMs"
      and ${afterJoining(sql`coalesce(orders."endedAtMs", asked."fromMs") >= asked."fromMs"`)}`.execute(db);
  return rows;
}

/** Each order once, by pile, in the order of their ids. */
function byPile(orders: Order[]): Map<number, Order[]> {
  const distinct = [...new Map(orders.map((order) => [order.id, order])).values()];
  return groupsOf(
    distinct.sort((a, b) => a.id - b.id),
    ({ pileId }) => pileId,
  );
}

/** By pile, the orders that these charges may repeat or overlap. It takes two statements for any number of them. */
export async function ordersAround(
  db: Db,
  charges: { pileId: number; startKey: string; span: ChargeSpan }[],
): Promise<Map<number, Order[]>> {
  const keyed = await withKey(
    db,
    'startKey',
    charges.map(({ pileId, startKey }) => [pileId, startKey]),
  );
  const during = await ordersDuring(
    db,
    charges.map(({ pileId, span }) => [pileId, span]),
  );
  return byPile([...keyed, ...during]);
}

function endFactsOf({ startMs, endMs, energyWh, overlap, order }: ImportedCharge): Partial<Order> {
  const others = flagsIn(order?.notedFlags ?? '[]').filter((flag) => !OVERLAP_FLAGS.some((each) => each === flag));
  return {
    stopReportedAtMs: endMs,
    stopArrivedAtMs: endMs ?? startMs,
    stopMilliWh: energyWh * 1000,
    notedFlags: JSON.stringify(overlap ? [...others, overlap] : others),
  };
}

/** Stores and prices any number of charges in the same few statements. Returns their orders, in the same order. */
export async function storeImportedCharges({ tx, zone, atMs }: Change, charges: ImportedCharge[]): Promise<Order[]> {
  const rightsOf = await loadRights(
    tx,
    charges.map(({ pile, tag }) => ({ pileId: pile.id, tag })),
  );
  const edits = charges.map((charge): OrderEdit => {
    if (charge.order) return { order: charge.order, facts: endFactsOf(charge) };
    const { pile, startKey, startMs, connector } = charge;
    const rights = judgeTag(rightsOf(pile.id), zone, pile, charge.tag, { atMs: startMs, arrivedAtMs: atMs });
    // Who was allowed to charge, and what a guest owed, was settled on the other platform.
    const { ownerId, payerId, carId, startMethod, tag } = rights;
    const parties = { ownerId, payerId: ownerId, carId: payerId === ownerId ? carId : null, startMethod, tag };
    const start = { connector, atMs: startMs, milliWh: 0 };
    return {
      order: newOrder(pile, zone, start, { startedAtMs: startMs, arrivedAtMs: startMs }, parties),
      facts: { imported: 1, startKey, endedBy: 'pile', ...endFactsOf(charge) },
    };
  });
  return priceOrders(tx, zone, edits);
}

/** A column for a query of piles: when each one's imported history ends. `imported = 1` is as its index has it. */
export const IMPORTED_UNTIL = sql<number | null>`(
  select max("endedAtMs") from orders where orders."pileId" = piles.id and imported = 1)`.as('importedUntilMs');

/** A file without a column for the connector puts every charge on the first, so there a likeness is enough. */
function mayRepeat(reported: ChargeSpan, imported: ChargeSpan): boolean {
  if (reported.connector === imported.connector) return !!overlapOf(reported, imported);
  return imported.connector === 1 && looksAlike(reported, imported);
}

/**
 * The flags to add when piles report charges that were imported before. What is billed stays billed, and the newcomer
 * waits in review. An imported order that is still in review gives way to the pile's own report.
 * An ordinary charge begins after its pile's imported history has ended, and then this takes no statement.
 */
export async function editsForRepeats(
  db: Db,
  reported: Order[],
  surroundings: (Surroundings | undefined)[],
): Promise<OrderEdit[]> {
  const importedUntilMs = new Map<number, number>();
  for (const each of surroundings) {
    if (each?.pile.importedUntilMs) importedUntilMs.set(each.pile.id, each.pile.importedUntilMs);
  }
  const suspects = reported.filter(
    ({ pileId, startedAtMs, endedBy }) =>
      endedBy !== null && startedAtMs < (importedUntilMs.get(pileId) ?? 0) + SAME_TIME_MS,
  );
  if (!suspects.length) return [];
  const around = byPile(
    await ordersDuring(
      db,
      suspects.map((order) => [order.pileId, spanOf(order)]),
    ),
  );
  const doubted = new Set<Order>();
  for (const order of suspects) {
    for (const other of around.get(order.pileId) ?? []) {
      if (!other.imported || other.settledWh === 0 || !mayRepeat(spanOf(order), spanOf(other))) continue;
      doubted.add(other.status === 'review' ? other : order);
    }
  }
  return [...doubted]
    .filter(({ notedFlags }) => !flagsIn(notedFlags).includes('mayBeDuplicate'))
    .map((order) => ({ order, facts: { notedFlags: withFlag(order.notedFlags, 'mayBeDuplicate') } }));
}
