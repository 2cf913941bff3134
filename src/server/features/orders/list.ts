import { sql } from 'kysely';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/orders/orders';
import { paginate } from '../../kernel/lists';
import type { View } from '../../kernel/view';
import { type DayCount, dayCounts, isCountable, sumOver } from './counts';
import { type NamedOrder, orderFilters, showOrder, visibleOrders } from './queries';

type Input = Given<typeof api.listOrders>;
type Orders = ReturnType<typeof visibleOrders>;
type Sums = { orders: number; energyWh: number; amountFen: number };

export async function listOrders(
  { db, actor, language }: View,
  input: Input,
): Promise<OutputOf<typeof api.listOrders>> {
  const orders = visibleOrders(db, actor).where(orderFilters(db, input));
  const spec = {
    sorting: { startedAt: 'startedAtMs', energyWh: 'energyWh', amountFen: 'amountFen' },
    newestFirst: ['startedAtMs', 'id'],
    show: (row: NamedOrder) => showOrder(row, language),
  };
  // An export reads page after page, and has no use for the totals.
  if (Object.hasOwn(input, 'snapshot'))
    return { ...(await paginate(orders, input, spec)), totals: { energyWh: 0, amountFen: 0 } };

  const days = isCountable(input) ? await dayCounts(db, actor, input) : undefined;
  const { orders: total, ...totals } = days ? sumsOfDays(days) : await sumsOfOrders(orders);
  if (days && (input.sortBy ?? 'startedAt') === 'startedAt') {
    return { list: (await pageByDays(orders, days, input)).map(spec.show), total, totals };
  }
  const hostId = input.partyId ?? input.ownerId;
  const guestTotals = hostId
    ? await sumsOfOrders(orders.where('shareId', 'is not', null).where('payerId', '!=', hostId))
    : undefined;
  return { ...(await paginate(orders, input, { ...spec, total })), totals, guestTotals };
}

function sumsOfDays(days: DayCount[]): Sums {
  return {
    orders: sumOver(days, 'orders'),
    energyWh: sumOver(days, 'energyWh'),
    amountFen: sumOver(days, 'amountFen'),
  };
}

/** Orders in review count nowhere until they are settled. */
function sumsOfOrders(orders: Orders): Promise<Sums> {
  const sum = <Column extends 'energyWh' | 'amountFen'>(column: Column) =>
    sql<number>`coalesce(sum(${sql.ref(column)}) filter (where status != 'review'), 0)`.as(column);
  return orders
    .clearSelect()
    .select([sql<number>`count(*)`.as('orders'), sum('energyWh'), sum('amountFen')])
    .executeTakeFirstOrThrow();
}

/** Reads only the days that the page falls on, so that neither a late page nor a rare filter goes through all orders. */
async function pageByDays(orders: Orders, days: DayCount[], input: Input): Promise<NamedOrder[]> {
  const { pageNo, pageSize, sortBy, sortOrder = 'asc' } = input;
  const direction = sortBy ? sortOrder : 'desc';
  const rows: NamedOrder[] = [];
  let skip = (pageNo - 1) * pageSize;
  for (const { day, orders: count, firstMs, lastMs } of direction === 'desc' ? days : days.toReversed()) {
    if (rows.length === pageSize) break;
    if (skip < count) {
      const ofDay = orders.where('day', '=', day).where((eb) => eb.between('startedAtMs', firstMs, lastMs));
      const sorted = ofDay.orderBy('startedAtMs', direction).orderBy('id', 'desc');
      rows.push(
        ...(await sorted
          .limit(pageSize - rows.length)
          .offset(skip)
          .execute()),
      );
    }
    skip = Math.max(0, skip - count);
  }
  return rows;
}
