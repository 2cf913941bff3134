import { setImmediate as nextTurn } from 'node:timers/promises';
import { type RawBuilder, sql } from 'kysely';
import { addMonths, monthStartMs } from '../../../calendar/months';
import { among } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import type { StatementEntry } from './tables';

type Closing = Row<'closings'>;

/** Few enough that the piles' messages never wait long behind one group. */
export const OWNERS_AT_ONCE = 20;

const KEY = sql.raw('"ownerId", "orderId", role, "carId", band, "startedAtMs", "orderMonth"');

/**
 * What these owners' finished orders come to now, less what closed statements already hold of them.
 * Adjustments are this difference, so nothing that changes an order needs to know about closed months.
 */
function unstated(ownerIds: number[], fromMs: number, untilMs: number): RawBuilder<StatementEntry> {
  const started = sql`"startedAtMs" >= ${fromMs} and "startedAtMs" < ${untilMs}`;
  // Appending nothing keeps SQLite from reading every finished order through the index on status.
  const finished = sql`status || '' = 'finished' and ${started}`;
  const costs = (role: string, party: string, isShared: RawBuilder<unknown>): RawBuilder<unknown> => sql`
    select ${sql.ref(party)} as "ownerId", id as "orderId", ${sql.lit(role)} as role, "carId", band, "startedAtMs",
      substr(day, 1, 7) as "orderMonth", coalesce(line."energyWh", orders."energyWh") as "energyWh",
      coalesce(line."electricityFen" + line."serviceFen", "amountFen") as "amountFen"
    from orders left join "billLines" as line on line."orderId" = orders.id
    where ${among(party, ownerIds)} and "shareId" ${isShared} and ${finished}`;
  return sql`
    select ${KEY}, sum("energyWh") as "energyWh", sum("amountFen") as "amountFen" from (
      ${costs('own', 'ownerId', sql`is null`)}
      union all ${costs('guest', 'payerId', sql`is not null`)}
      union all
      select "ownerId", id, 'host', null, null, "startedAtMs", substr(day, 1, 7), "energyWh", "ownerFen" from orders
      where ${among('ownerId', ownerIds)} and "shareId" is not null and ${finished}
      union all
      select ${KEY}, -"energyWh", -"amountFen" from "statementEntries" where ${among('ownerId', ownerIds)} and ${started}
    ) as entries
    group by ${KEY} having sum("energyWh") != 0 or sum("amountFen") != 0`;
}

export function closingsOf(db: Db): Promise<Closing[]> {
  return db.selectFrom('closings').selectAll().orderBy('month').execute();
}

/** The closings that have reached an owner, oldest first. */
export function closingsFor(closings: Closing[], ownerId: number): Closing[] {
  return closings.filter(({ reachedOwnerId }) => reachedOwnerId === null || reachedOwnerId >= ownerId);
}

async function entriesUnder(
  db: Db,
  zone: string,
  ownerIds: number[],
  month: string,
  lastClosed: string | undefined,
): Promise<StatementEntry[]> {
  if (lastClosed && month <= lastClosed) {
    return db
      .selectFrom('statementEntries')
      .selectAll()
      .where(among('ownerId', ownerIds))
      .where('month', '=', month)
      .execute();
  }
  // The first open month also takes what has changed in the closed ones.
  const fromMs = lastClosed && month === addMonths(lastClosed, 1) ? Number.MIN_SAFE_INTEGER : monthStartMs(month, zone);
  return (await unstated(ownerIds, fromMs, monthStartMs(addMonths(month, 1), zone)).execute(db)).rows;
}

/** All that these owners' statements hold for a month: frozen if it is closed, and worked out now if it is open. */
export async function entriesOf(db: Db, zone: string, ownerIds: number[], month: string): Promise<StatementEntry[]> {
  const closings = await closingsOf(db);
  // While a month is being closed, it is closed for some owners and not yet for others.
  const lastClosedOf = (ownerId: number): string | undefined => closingsFor(closings, ownerId).at(-1)?.month;
  const groups: StatementEntry[][] = [];
  for (const lastClosed of new Set(ownerIds.map(lastClosedOf))) {
    const alike = ownerIds.filter((ownerId) => lastClosedOf(ownerId) === lastClosed);
    for (let from = 0; from < alike.length; from += OWNERS_AT_ONCE) {
      groups.push(await entriesUnder(db, zone, alike.slice(from, from + OWNERS_AT_ONCE), month, lastClosed));
      await nextTurn();
    }
  }
  return groups.flat();
}

/** Stores what these owners' open statements hold, through `month`. */
export async function freeze(
  tx: Db,
  zone: string,
  ownerIds: number[],
  { month, lastClosed }: { month: string; lastClosed: string | undefined },
): Promise<void> {
  const firstOpen = lastClosed ? addMonths(lastClosed, 1) : '';
  const entries = unstated(ownerIds, Number.MIN_SAFE_INTEGER, monthStartMs(addMonths(month, 1), zone));
  await sql`
    insert into "statementEntries" (month, ${KEY}, "energyWh", "amountFen")
    select case when "orderMonth" < ${firstOpen} then ${firstOpen} else "orderMonth" end, ${KEY}, "energyWh", "amountFen"
    from (${entries}) as unstated`.execute(tx);
}
