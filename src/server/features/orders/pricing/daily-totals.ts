import { amongMany } from '../../../platform/db/bulk-rows';
import { insertRows } from '../../../platform/db/bulk-writes';
import type { Db, Row } from '../../../platform/db/database';
import type { Measure } from '../measures';
import { MEASURES } from '../measures';
import type { Contribution } from './contribution';

type Placed = Pick<Row<'orders'>, 'day' | 'departmentId' | 'clientId' | 'regionCode' | 'rolledUp'>;

type Totals = Omit<Row<'dailyTotals'>, 'part'>;

const NO_MEASURES = Object.fromEntries(MEASURES.map((name) => [name, 0])) as Record<Measure, number>;
const ADDING = `on conflict (day, "departmentId", "clientId", province, part) do update set ${MEASURES.map(
  (name) => `"${name}" = "dailyTotals"."${name}" + excluded."${name}"`,
).join(', ')}`;

/** Applies changes of orders to the daily totals in the orders' own transaction, so that the two never disagree. */
export async function updateDailyTotals(tx: Db, changes: { before: Placed; after: Placed }[]): Promise<void> {
  const deltas = new Map<string, Totals>();
  function add({ day, departmentId, clientId, regionCode, rolledUp }: Placed, sign: 1 | -1): void {
    if (rolledUp === null) return;
    const place = {
      day,
      departmentId: departmentId ?? 0,
      clientId: clientId ?? 0,
      province: regionCode?.slice(0, 2) ?? '',
    };
    const key = Object.values(place).join();
    const delta = deltas.get(key) ?? Object.assign(place, NO_MEASURES);
    deltas.set(key, delta);
    const contribution: Contribution = JSON.parse(rolledUp);
    for (const name of Object.keys(contribution) as Measure[])
      delta[name] = (delta[name] ?? 0) + sign * (contribution[name] ?? 0);
  }
  for (const { before, after } of changes) {
    add(before, -1);
    add(after, 1);
  }
  await insertRows(tx, 'dailyTotals', [...deltas.values()], { ending: ADDING });
}

/** Moves orders to another department, client or region, with their contribution to the totals. */
export async function relocate(
  tx: Db,
  orders: (Placed & { id: number })[],
  place: Partial<Pick<Placed, 'departmentId' | 'clientId' | 'regionCode'>>,
): Promise<void> {
  if (!orders.length) return;
  await tx
    .updateTable('orders')
    .set(place)
    .where(
      amongMany(
        tx,
        'id',
        orders.map(({ id }) => id),
      ),
    )
    .execute();
  await updateDailyTotals(
    tx,
    orders.map((order) => ({ before: order, after: { ...order, ...place } })),
  );
}
