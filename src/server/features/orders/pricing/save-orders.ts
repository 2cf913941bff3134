import { amongMany } from '../../../platform/db/bulk-rows';
import { insertRows, updateRows } from '../../../platform/db/bulk-writes';
import type { Db, Row } from '../../../platform/db/database';
import { sideBySide } from '../../../platform/db/side-by-side';
import { bookOrderChanges } from '../../shares/ledger';
import type { Reading } from '../readings';
import { updateDailyTotals } from './daily-totals';
import { markLaterOrders, noteTierCycles } from './tier-usage';
import type { WorkedOut } from './work-out';

type Order = Row<'orders'>;
type Column = keyof Order;

/** New facts about an order. One that is not stored yet has the id `UNSAVED`. */
export interface OrderEdit {
  order: Order;
  facts: Partial<Order>;
  /** Readings that came with the facts. */
  readings?: Reading[];
}

export const UNSAVED = 0;

/** An edit with what follows from it. Without that, the order keeps its figures and is marked stale. */
export type PricedEdit = OrderEdit & { workedOut: WorkedOut | undefined };

interface Saving extends PricedEdit {
  after: Order;
}

function savingOf({ order, facts, readings, workedOut }: PricedEdit): Saving {
  const after = { ...order, staleSinceMs: workedOut ? null : Date.now(), ...facts, ...workedOut?.figures };
  return { order, facts, readings, workedOut, after };
}

/** Sets only the columns that some row needs: SQLite rewrites a column's indexes even when its value stays the same. */
async function updateOrders(tx: Db, savings: Saving[]): Promise<void> {
  const columns = new Set<Column>(['staleSinceMs']);
  for (const { order, facts, workedOut, after } of savings) {
    for (const column of Object.keys(facts) as Column[]) columns.add(column);
    for (const column of Object.keys(workedOut?.figures ?? {}) as Column[])
      if (after[column] !== order[column]) columns.add(column);
  }
  await updateRows(
    tx,
    'orders',
    ['id'],
    [...columns].sort(),
    savings.map(({ after }) => after),
  );
}

async function insertOrders(tx: Db, orders: Order[]): Promise<void> {
  const columns = (Object.keys(orders[0] ?? {}) as Column[]).filter(
    (column) => column !== 'id' && orders.some((order) => order[column] !== null),
  );
  const added = await insertRows<'orders', { id: number }>(tx, 'orders', orders, { columns, ending: 'returning id' });
  // Ids are given in the order of the rows, but need not be returned in it.
  const ids = added.map(({ id }) => id).sort((a, b) => a - b);
  for (const [index, order] of orders.entries()) order.id = ids[index] as number;
}

/** Named, because only a surcharge's line has the last two. */
const LINE_COLUMNS = [
  'orderId',
  'position',
  'band',
  'energyWh',
  'priceMilliFen',
  'serviceMilliFen',
  'electricityFen',
  'serviceFen',
  'tier',
  'tierWh',
];

async function replaceLines(tx: Db, savings: Saving[]): Promise<void> {
  const billedBefore = savings
    .filter(({ order, workedOut }) => workedOut && order.amountFen !== null)
    .map(({ order }) => order.id);
  if (billedBefore.length)
    await tx
      .deleteFrom('billLines')
      .where(amongMany(tx, 'orderId', billedBefore))
      .execute();
  const lines = savings.flatMap(({ after, workedOut }) =>
    (workedOut?.lines ?? []).map((line, position) => ({ orderId: after.id, position, ...line })),
  );
  await insertRows(tx, 'billLines', lines, { columns: LINE_COLUMNS });
}

/** The ledger follows guests' bills, and says what an order's new guest and host have paid and been paid. */
async function updateLedger(tx: Db, changes: { before: Order; after: Order }[]): Promise<void> {
  const paid = await bookOrderChanges(tx, changes);
  if (!paid.length) return;
  await updateRows(tx, 'orders', ['id'], ['paidFen', 'paidOutFen'], paid);
  const byId = new Map(paid.map((figures) => [figures.id, figures]));
  for (const { after } of changes) Object.assign(after, byId.get(after.id));
}

/**
 * The only writer of an order's status, energy, amount and lines. It takes the same few statements for any number of
 * orders, and returns them as they now are.
 */
export async function saveOrders(tx: Db, edits: PricedEdit[]): Promise<Order[]> {
  const savings = edits.map(savingOf);
  const stored = savings.filter(({ order }) => order.id !== UNSAVED);
  // A connector has one open order, so those that end go first.
  await updateOrders(
    tx,
    stored.filter(({ after }) => after.endedBy !== null),
  );
  await updateOrders(
    tx,
    stored.filter(({ after }) => after.endedBy === null),
  );
  await insertOrders(
    tx,
    savings.filter(({ order }) => order.id === UNSAVED).map(({ after }) => after),
  );

  const readings = savings.flatMap(({ after, readings = [] }) =>
    readings.map((reading) => ({ orderId: after.id, ...reading })),
  );
  const changes = savings.map(({ order, after }) => ({ before: order, after }));
  await sideBySide(
    tx,
    () => insertRows(tx, 'readings', readings, { ending: 'on conflict do nothing' }),
    () => replaceLines(tx, savings),
    () => noteTierCycles(tx, savings),
    () => markLaterOrders(tx, savings),
    () => updateDailyTotals(tx, changes),
    () => updateLedger(tx, changes),
  );
  return savings.map(({ after }) => after);
}
