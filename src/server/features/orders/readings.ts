import { sql } from 'kysely';
import { amongMany, groupsOf } from '../../platform/db/bulk-rows';
import type { Db, Row } from '../../platform/db/database';
import type { PileReading } from '../../protocols/port';
import { NOT_REPORTED } from './tables';

export type Reading = Omit<Row<'readings'>, 'orderId'>;

export function asStored(
  { atMs, milliWh, powerW, isElsewhere }: PileReading,
  arrivedAtMs: number,
  sequence = NOT_REPORTED,
): Reading {
  return {
    reportedAtMs: atMs ?? NOT_REPORTED,
    milliWh: milliWh ?? NOT_REPORTED,
    powerW: powerW ?? NOT_REPORTED,
    arrivedAtMs,
    sequence,
    elsewhere: isElsewhere ? 1 : 0,
  };
}

/** A reading with no value says that the pile booted during the charge. It is stored with the others, at no cost. */
export function bootMark(atMs: number | null): PileReading {
  return { atMs, milliWh: null, powerW: null };
}

export function isBootMark({ milliWh, powerW }: Reading): boolean {
  return milliWh === NOT_REPORTED && powerW === NOT_REPORTED;
}

export function readingsOf(db: Db, orderId: number): Promise<Row<'readings'>[]> {
  return db.selectFrom('readings').selectAll().where('orderId', '=', orderId).execute();
}

export async function readingsOfOrders(db: Db, orderIds: number[]): Promise<Map<number, Reading[]>> {
  const rows = orderIds.length
    ? await db
        .selectFrom('readings')
        .selectAll()
        .where(amongMany(db, 'orderId', orderIds))
        .execute()
    : [];
  return groupsOf(rows, ({ orderId }) => orderId);
}

/** How many readings each order has, counting no further than `most`. */
export async function countReadings(db: Db, orderIds: number[], most: number): Promise<Map<number, number>> {
  const some = sql`select 1 from readings where "orderId" = orders.id limit ${sql.lit(most)}`;
  const counted = db
    .selectFrom('orders')
    .select(['id', sql<number>`(select count(*) from (${some}) as some_readings)`.as('count')]);
  const rows = orderIds.length ? await counted.where(amongMany(db, 'id', orderIds)).execute() : [];
  return new Map(rows.map(({ id, count }) => [id, count]));
}

/** Adds readings as the store would: one that is there already keeps its first time of arrival. */
export function withReadings(stored: Reading[], added: Reading[]): Reading[] {
  if (!added.length) return stored;
  const keyOf = ({ reportedAtMs, milliWh, powerW }: Reading): string => `${reportedAtMs} ${milliWh} ${powerW}`;
  const instants = new Set(added.map(({ reportedAtMs }) => reportedAtMs));
  const known = new Set(stored.filter(({ reportedAtMs }) => instants.has(reportedAtMs)).map(keyOf));
  return [...stored, ...added.filter((reading) => !known.has(keyOf(reading)) && known.add(keyOf(reading)))];
}
