import { type RawBuilder, sql } from 'kysely';
import { addMonths, monthStartMs } from '../../../calendar/months';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/statements/statements';
import { isoOf } from '../../kernel/lists';
import type { View } from '../../kernel/view';
import { visibleOwners } from '../owners/queries';
import { closingsOf, eachAmount, ROLES, STATUS, startedWithin } from './entries';
import { lastMonth } from './queries';
import { amountTotals, type Summand } from './sums';

// Every figure of a statement is a sum of orders less a sum of frozen entries. So the totals of many statements need
// neither the bills' lines nor any grouping: each part below is one pass that gives one row.

type Part = RawBuilder<Summand & { orderCount: number }>;
/** A query for the ids of some owners. */
type Owners = RawBuilder<unknown>;

/** Stands for all the months that a statement adjusts. */
const EARLIER = '';

function sumOfRows(
  role: Summand['role'],
  orderMonth: string,
  orderCount: RawBuilder<unknown>,
  rows: RawBuilder<unknown>,
  sign: '' | '-' = '',
): Part {
  return sql`
    select ${sql.lit(role)} as role, ${sql.lit(orderMonth)} as "orderMonth", ${orderCount} as "orderCount",
      ${eachAmount((column) => `${sign}coalesce(sum(${column}), 0) as ${column}`)}
    from (${rows}) as summed`;
}

const UNCOUNTED = sql`0`;

function orderParts(owners: Owners, orderMonth: string, fromMs: number, untilMs: number): Part[] {
  return (['own', 'guest', 'host'] as const).map((role) => {
    const isHost = role === 'host';
    const rows = sql`
      select "energyWh", ${sql.ref(isHost ? 'ownerFen' : 'amountFen')} as "amountFen", "serviceFen", "surchargeFen",
        0 as "unsplitFen"
      from orders
      where ${sql.ref(ROLES[role].party)} in (${owners}) and ${ROLES[role].applies} and ${STATUS} = 'finished'
        and ${startedWithin(fromMs, untilMs)}`;
    const charges = sql`count(*) filter (where "energyWh" != 0 or "amountFen" != 0)`;
    return sumOfRows(role, orderMonth, isHost || orderMonth === EARLIER ? UNCOUNTED : charges, rows);
  });
}

/** `lastClosed` is the last month that is closed for all of these owners. */
function partsFor(owners: Owners, zone: string, month: string, lastClosed: string | undefined): Part[] {
  // The plus keeps SQLite from going through the entries owner by owner, which is slower than in their stored order.
  const entries = (which: RawBuilder<unknown>): RawBuilder<unknown> =>
    sql`select * from "statementEntries" where +"ownerId" in (${owners}) and ${which}`;
  if (lastClosed && month <= lastClosed) {
    const costs = sql`month = ${month} and role != 'host'`;
    return [
      sumOfRows('own', month, sql`count(distinct "orderId")`, entries(sql`${costs} and "orderMonth" = ${month}`)),
      sumOfRows('own', EARLIER, UNCOUNTED, entries(sql`${costs} and "orderMonth" != ${month}`)),
      sumOfRows('host', month, UNCOUNTED, entries(sql`month = ${month} and role = 'host'`)),
    ];
  }
  const startMs = monthStartMs(month, zone);
  const ofMonth = orderParts(owners, month, startMs, monthStartMs(addMonths(month, 1), zone));
  if (!lastClosed || month !== addMonths(lastClosed, 1)) return ofMonth;
  // The first open month also takes what has changed in the closed ones.
  return [
    ...ofMonth,
    ...orderParts(owners, EARLIER, Number.MIN_SAFE_INTEGER, startMs),
    sumOfRows('own', EARLIER, UNCOUNTED, entries(sql`month || '' <= ${lastClosed} and role != 'host'`), '-'),
    sumOfRows('host', EARLIER, UNCOUNTED, entries(sql`month || '' <= ${lastClosed} and role = 'host'`), '-'),
  ];
}

export async function getStatementTotals(
  { db, actor, zone }: View,
  month = lastMonth(zone),
): Promise<OutputOf<typeof api.getStatementTotals>> {
  const summedAt = isoOf(Date.now());
  const visible = visibleOwners(db, actor).clearSelect().select('owners.id');
  const [last, earlier] = (await closingsOf(db)).reverse();
  const reachedOwnerId = last?.reachedOwnerId ?? null;
  const idsOf = (owners: typeof visible): Owners => sql`select id from ${owners.as('visible')}`;
  // While a month is being closed, it is closed for some owners and not yet for others.
  const parts =
    reachedOwnerId === null
      ? partsFor(idsOf(visible), zone, month, last?.month)
      : [
          ...partsFor(idsOf(visible.where('owners.id', '<=', reachedOwnerId)), zone, month, last?.month),
          ...partsFor(idsOf(visible.where('owners.id', '>', reachedOwnerId)), zone, month, earlier?.month),
        ];
  const { rows } = await sql<Summand & { orderCount: number }>`${sql.join(parts, sql` union all `)}`.execute(db);
  return {
    month,
    summedAt,
    orderCount: rows.reduce((sum, row) => sum + row.orderCount, 0),
    ...amountTotals(rows, month),
  };
}
