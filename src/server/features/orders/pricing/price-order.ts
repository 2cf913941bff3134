import { amongMany } from '../../../platform/db/bulk-rows';
import { anyOf } from '../../../platform/db/conditions';
import type { Db, Row } from '../../../platform/db/database';
import { sideBySide } from '../../../platform/db/side-by-side';
import { tariffsOfPiles } from '../../piles/history';
import { ratesOf } from '../../tariffs/versions';
import { billLinesOf } from '../find';
import { fileBatches } from '../reading-batches';
import type { Reading } from '../readings';
import { countReadings, readingsOfOrders, withReadings } from '../readings';
import type { OrderEdit, PricedEdit } from './save-orders';
import { saveOrders, UNSAVED } from './save-orders';
import { withSurcharges } from './surcharges';
import type { Prices, WorkedOut } from './work-out';
import { carryOver, workOut } from './work-out';

type Order = Row<'orders'>;

/** An order with more readings than this would hold up the piles, so it is priced on a thread: see `on-thread.ts`. */
export const LONG_CHARGE_READINGS = 10_000;

/** Reads the tariffs of these orders' piles in two statements. Returns the way to get each pile's.
 * `drafts` are versions that are not stored, by which a preview prices. */
export async function loadPrices(
  db: Db,
  orders: Order[],
  drafts: Prices['versions'] = [],
): Promise<(pileId: number) => Prices> {
  const assignments = await tariffsOfPiles(db, [...new Set(orders.map(({ pileId }) => pileId))]);
  const tariffIds = new Set([...assignments.values()].flat().flatMap(({ tariffId }) => tariffId ?? []));
  // An operator may have settled an order by a tariff that its pile never had.
  const versionIds = new Set(orders.flatMap(({ tariffVersionId }) => tariffVersionId ?? []));
  const rows = await db
    .selectFrom('tariffVersions')
    .selectAll()
    .where(anyOf(amongMany(db, 'tariffId', [...tariffIds]), amongMany(db, 'id', [...versionIds])))
    .orderBy('fromMs')
    .orderBy('id')
    .execute();
  const versions = [...rows.map((row) => ({ ...row, rates: ratesOf(row) })), ...drafts];
  return (pileId) => ({ versions, assignments: assignments.get(pileId) ?? [] });
}

const hasReadings = ({ id, imported, prunedAtMs }: Order): boolean =>
  id !== UNSAVED && !imported && prunedAtMs === null;

/** The orders that can be priced within a budget of readings, and those that are too long for any. */
async function withinBudget(
  tx: Db,
  orders: Order[],
  budget: number,
): Promise<{ affordable: number[]; long: number[] }> {
  const counts = await countReadings(
    tx,
    orders.map(({ id }) => id),
    LONG_CHARGE_READINGS + 1,
  );
  const [affordable, long]: [number[], number[]] = [[], []];
  let left = budget;
  for (const { id } of orders) {
    const count = counts.get(id) ?? 0;
    if (count > LONG_CHARGE_READINGS) long.push(id);
    else if (left > 0) {
      affordable.push(id);
      left -= count;
    }
  }
  return { affordable, long };
}

async function loadReadings(
  tx: Db,
  orders: Order[],
  budget: number | undefined,
): Promise<{ affordable: number[]; long: number[]; stored: Map<number, Reading[]> }> {
  const { affordable, long } =
    budget === undefined
      ? { affordable: orders.map(({ id }) => id), long: [] }
      : await withinBudget(tx, orders, budget);
  return { affordable, long, stored: await readingsOfOrders(tx, affordable) };
}

/**
 * Works out what follows from these edits, in the same few statements for any number of them. With a `budget` of
 * readings, the orders past it get nothing worked out, and `long` names those that never will here.
 */
export async function workOutEdits(
  tx: Db,
  zone: string,
  edits: OrderEdit[],
  budget?: number,
  drafts?: Prices['versions'],
): Promise<{ priced: PricedEdit[]; long: number[] }> {
  if (!edits.length) return { priced: [], long: [] };
  const metered = edits.map(({ order }) => order).filter(hasReadings);
  // A pruned order is also compared with the version that it had.
  const pruned = edits.map(({ order }) => order).filter(({ prunedAtMs }) => prunedAtMs !== null);
  const edited = edits.map(({ order, facts }): Order => ({ ...order, ...facts }));
  const [{ affordable, long, stored }, pricesOf] = await sideBySide(
    tx,
    () => loadReadings(tx, metered, budget),
    () => loadPrices(tx, [...edited, ...pruned], drafts),
  );
  const isAffordable = new Set(affordable);

  const priced: PricedEdit[] = [];
  for (const [index, { order, facts, readings = [] }] of edits.entries()) {
    const now = edited[index] as Order;
    let workedOut: WorkedOut | undefined;
    if (order.prunedAtMs !== null)
      workedOut = carryOver(order, await billLinesOf(tx, order.id), now, pricesOf(order.pileId), zone);
    else if (!hasReadings(order) || isAffordable.has(order.id)) {
      workedOut = workOut(now, withReadings(stored.get(order.id) ?? [], readings), pricesOf(order.pileId), zone);
    }
    priced.push({ order, facts, readings, workedOut });
  }
  return { priced: await withSurcharges(tx, zone, priced), long };
}

/** Stores new facts about orders with the figures that follow, and returns the orders. For `budget`, see above. */
export async function priceOrders(tx: Db, zone: string, edits: OrderEdit[], budget?: number): Promise<Order[]> {
  return saveOrders(tx, (await workOutEdits(tx, zone, edits, budget)).priced);
}

/** For what staff decide about one order. It is priced at once, however long it is. */
export async function priceOrder(tx: Db, zone: string, order: Order, facts: Partial<Order> = {}): Promise<Order> {
  if (hasReadings(order)) await fileBatches(tx);
  return (await priceOrders(tx, zone, [{ order, facts }]))[0] as Order;
}
