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

const AMOUNTS = ['energyWh', 'amountFen', 'serviceFen', 'surchargeFen', 'unsplitFen'] as const;

/** A list of SQL with one item for each of an entry's amounts. */
export function eachAmount(write: (column: string) => string, separator = ', '): RawBuilder<unknown> {
  return sql.raw(AMOUNTS.map((name) => write(`"${name}"`)).join(separator));
}

/** For each role, the column that names whose statement an order is on, and the orders that have the role. */
export const ROLES = {
  own: { party: 'ownerId', applies: sql`"shareId" is null` },
  guest: { party: 'payerId', applies: sql`"shareId" is not null` },
  host: { party: 'ownerId', applies: sql`"shareId" is not null` },
};

/** Appending nothing keeps SQLite from reading every order of a status through the index on status. */
export const STATUS = sql`status || ''`;

export function startedWithin(fromMs: number, untilMs: number): RawBuilder<unknown> {
  return sql`"startedAtMs" >= ${fromMs} and "startedAtMs" < ${untilMs}`;
}

/**
 * What these owners' finished orders come to now, less what closed statements already hold of them.
 * Adjustments are this difference, so nothing that changes an order needs to know about closed months.
 */
function unstated(ownerIds: number[], fromMs: number, untilMs: number): RawBuilder<StatementEntry> {
  const started = startedWithin(fromMs, untilMs);
  const theirs = (role: keyof typeof ROLES): RawBuilder<unknown> =>
    sql`${among(ROLES[role].party, ownerIds)} and ${ROLES[role].applies} and ${STATUS} = 'finished' and ${started}`;
  const costs = (role: 'own' | 'guest'): RawBuilder<unknown> => sql`
    select ${sql.ref(ROLES[role].party)} as "ownerId", id as "orderId", ${sql.lit(role)} as role, "carId", band,
      "startedAtMs", substr(day, 1, 7) as "orderMonth", coalesce(line."energyWh", orders."energyWh") as "energyWh",
      coalesce(line."electricityFen" + line."serviceFen", "amountFen") as "amountFen",
      coalesce(line."serviceFen", 0) as "serviceFen",
      case when line.tier is null then 0 else line."electricityFen" end as "surchargeFen", 0 as "unsplitFen"
    from orders left join "billLines" as line on line."orderId" = orders.id
    where ${theirs(role)}`;
  const differences = sql`
    select ${KEY}, ${eachAmount((column) => `sum(${column}) as ${column}`)} from (
      ${costs('own')}
      union all ${costs('guest')}
      union all
      select "ownerId", id, 'host', null, null, "startedAtMs", substr(day, 1, 7), "energyWh", "ownerFen", 0, 0, 0
      from orders where ${theirs('host')}
      union all
      select ${KEY}, ${eachAmount((column) => `-${column}`)}
      from "statementEntries" where ${among('ownerId', ownerIds)} and ${started}
    ) as entries
    group by ${KEY} having ${eachAmount((column) => `sum(${column}) != 0`, ' or ')}`;
  return sql`
    select entry.*, piles.code as "pileCode", coalesce(cars.plate, cars.vin) as "carName",
      case when orders."refundedAtMs" is null then 0 else 1 end as refunded,
      case when orders.flags like '%"trialCharge"%' then 1 else 0 end as trial
    from (${differences}) as entry
    left join orders on orders.id = entry."orderId"
    left join piles on piles.id = orders."pileId"
    left join cars on cars.id = entry."carId" and cars."ownerId" = entry."ownerId"`;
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

/** Stores what these owners' open statements hold and leave out, through `month`. */
export async function freeze(
  tx: Db,
  zone: string,
  ownerIds: number[],
  { month, lastClosed }: { month: string; lastClosed: string | undefined },
): Promise<void> {
  const firstOpen = lastClosed ? addMonths(lastClosed, 1) : '';
  const untilMs = monthStartMs(addMonths(month, 1), zone);
  const columns = sql`${KEY}, ${eachAmount((column) => column)}, "pileCode", "carName", refunded, trial`;
  await sql`
    insert into "statementEntries" (month, ${columns})
    select case when "orderMonth" < ${firstOpen} then ${firstOpen} else "orderMonth" end, ${columns}
    from (${unstated(ownerIds, Number.MIN_SAFE_INTEGER, untilMs)}) as unstated`.execute(tx);

  const started = startedWithin(lastClosed ? monthStartMs(firstOpen, zone) : Number.MIN_SAFE_INTEGER, untilMs);
  const waiting = Object.values(ROLES).map(
    ({ party, applies }) => sql`
      select ${sql.ref(party)}, substr(day, 1, 7), id, "carId" from orders
      where ${among(party, ownerIds)} and ${applies} and ${STATUS} != 'finished' and ${started}`,
  );
  await sql`
    insert into "statementOmissions" ("ownerId", month, "orderId", "carId")
    ${sql.join(waiting, sql` union `)}`.execute(tx);
}
