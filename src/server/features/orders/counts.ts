import { type Expression, type SqlBool, sql } from 'kysely';
import type { Actor } from '../../kernel/actor';
import { mayRead, placeFilters } from '../../kernel/visibility';
import { bit } from '../../platform/db/columns';
import { allOf, among, equals } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { provincesOf } from '../regions/divisions';
import { isProvince, type OrderFilter } from './queries';

export interface DayCount {
  day: string;
  orders: number;
  inReview: number;
  /** Of the orders that are not in review. */
  energyWh: number;
  amountFen: number;
  /** No order of the day started outside these. */
  firstMs: number;
  lastMs: number;
}

/** Whether `orderCounts` can answer for these filters. The others leave few enough orders to count one by one. */
export function isCountable(filter: OrderFilter): boolean {
  const { pileCode, pileId, ownerId, partyId, ownerName, regionCode, wentWell } = filter;
  const isOfParty = pileCode || pileId || ownerId || partyId || ownerName;
  return !isOfParty && wentWell === undefined && (!regionCode || isProvince(regionCode));
}

function countFilters({
  status,
  imported,
  flagged,
  region,
  regionCode,
  hasRegion,
  from,
  to,
}: OrderFilter): Expression<SqlBool> {
  return allOf(
    equals('status', status),
    equals('imported', bit(imported)),
    equals('flagged', bit(flagged)),
    equals('province', regionCode?.slice(0, 2)),
    hasRegion !== undefined && (hasRegion ? sql`province != ''` : sql`province = ''`),
    region && among('province', provincesOf(region)),
    from && sql`day >= ${from}`,
    to && sql`day <= ${to}`,
  );
}

/** The days that have matching orders, newest first. It reads no order, and so is as quick with millions of them. */
export function dayCounts(db: Db, actor: Actor, filter: OrderFilter): Promise<DayCount[]> {
  const sum = (column: string, isInReview: boolean) =>
    sql<number>`sum(case when status ${isInReview ? sql`=` : sql`!=`} 'review' then ${sql.ref(column)} else 0 end)`;
  return db
    .selectFrom('orderCounts')
    .select([
      'day',
      sql<number>`sum(orders)`.as('orders'),
      sum('orders', true).as('inReview'),
      sum('energyWh', false).as('energyWh'),
      sum('amountFen', false).as('amountFen'),
      sql<number>`min("firstMs")`.as('firstMs'),
      sql<number>`max("lastMs")`.as('lastMs'),
    ])

    .where(mayRead.orderCounts(actor))
    .where(allOf(countFilters(filter), placeFilters('orderCounts', filter)))
    .groupBy('day')
    .having(sql<SqlBool>`sum(orders) > 0`)
    .orderBy('day', 'desc')
    .execute();
}

export function sumOver(days: DayCount[], figure: 'orders' | 'inReview' | 'energyWh' | 'amountFen'): number {
  return days.reduce((sum, day) => sum + day[figure], 0);
}
