import { sql } from 'kysely';
import { addMonths, monthStartMs } from '../../../../calendar/months';
import { cycleOf } from '../../../../pricing/tiers';
import { afterJoining, amongMany, bulkRows, groupsOf } from '../../../platform/db/bulk-rows';
import { insertRows } from '../../../platform/db/bulk-writes';
import type { Db, Row } from '../../../platform/db/database';

// Under tiers, an order's surcharge depends on its cycle's usage: the opening usage, and the energy of the pile's
// finished orders that started earlier in it. It depends on no other order's price, so repricing cannot go on for ever.

type Order = Row<'orders'>;

/** An order before and after an edit that is not stored yet. */
export interface Revision {
  order: Order;
  after: Order;
}

/** When a cycle, '2026-03' or '2026', begins and ends. */
export function boundsOf(cycle: string, zone: string): { fromMs: number; untilMs: number } {
  const [first, months] = cycle.length === 4 ? [`${cycle}-01`, 12] : [cycle, 1];
  return { fromMs: monthStartMs(first, zone), untilMs: monthStartMs(addMonths(first, months), zone) };
}

const countedWh = ({ status, energyWh }: Order): number => (status === 'finished' ? energyWh : 0);

const asQuestions = bulkRows({
  position: 'bigint',
  pileId: 'bigint',
  cycle: 'text',
  fromMs: 'bigint',
  atMs: 'bigint',
  id: 'bigint',
});

/**
 * The usage before each of the `asked` orders, as it will be once the whole `batch` is stored, in one statement.
 * Orders that start together count in the order of their ids.
 */
export async function usageBefore(
  db: Db,
  zone: string,
  asked: { revision: Revision; cycle: string }[],
  batch: Revision[],
): Promise<number[]> {
  // Orders that have no id yet will get theirs in the batch's order, after all others.
  const ranks = new Map(batch.map((each, at) => [each, each.order.id || Number.MAX_SAFE_INTEGER - batch.length + at]));
  const questions = asked.map(({ revision, cycle }) => {
    const { pileId, startedAtMs: atMs } = revision.after;
    return { pileId, cycle, fromMs: boundsOf(cycle, zone).fromMs, atMs, id: ranks.get(revision) ?? 0 };
  });
  const cells = questions.map(({ pileId, cycle, fromMs, atMs, id }, at) => [at, pileId, cycle, fromMs, atMs, id]);
  // The status is not in the condition, where it would draw the planner to the index on status.
  const { rows } = await sql<{ storedWh: number }>`
    select coalesce((select "openingWh" from "tierCycles" where "pileId" = asked."pileId" and cycle = asked.cycle), 0) + (
      select coalesce(sum("energyWh") filter (
        where status = 'finished' and ("startedAtMs" < asked."atMs" or orders.id < asked.id)), 0)
      from orders where "pileId" = asked."pileId" and "startedAtMs" between asked."fromMs" and asked."atMs"
    ) as "storedWh"
    from ${asQuestions(db, cells)} as asked order by asked.position`.execute(db);

  const byPile = groupsOf(batch, ({ order }) => order.pileId);
  return questions.map(({ pileId, fromMs, atMs, id }, at) => {
    const earlierWh = (order: Order, rank: number): number => {
      const isEarlier = order.startedAtMs < atMs || (order.startedAtMs === atMs && rank < id);
      return isEarlier && order.startedAtMs >= fromMs ? countedWh(order) : 0;
    };
    return (byPile.get(pileId) ?? []).reduce((usedWh, each) => {
      const rank = ranks.get(each) ?? 0;
      return usedWh + earlierWh(each.after, rank) - earlierWh(each.order, rank);
    }, rows[at]?.storedWh ?? 0);
  });
}

const asShifts = bulkRows({ pileId: 'bigint', fromMs: 'bigint', id: 'bigint', month: 'text', year: 'text' });

/**
 * Marks as stale the tiered orders that come after these in their month or year, where these now count differently.
 * The orders of the batch itself were priced knowing each other, and are left alone.
 */
export async function markLaterOrders(tx: Db, batch: Revision[]): Promise<void> {
  const shifts = batch.flatMap(({ order, after }) => {
    if (countedWh(order) === countedWh(after) && order.startedAtMs === after.startedAtMs) return [];
    return [order, after]
      .filter(countedWh)
      .map(({ pileId, startedAtMs, day }) => [
        pileId,
        startedAtMs,
        after.id,
        cycleOf({ cycle: 'month' }, day),
        cycleOf({ cycle: 'year' }, day),
      ]);
  });
  if (!shifts.length) return;
  const ids = batch.map(({ after }) => after.id);
  const isAffected = sql`later."tierCycle" in (shift.month, shift.year) and later."staleSinceMs" is null
    and (later."startedAtMs" > shift."fromMs" or later.id > shift.id) and not (${amongMany(tx, 'later.id', ids)})`;
  await sql`
    update orders set "staleSinceMs" = ${Date.now()} where id in (
      select later.id from ${asShifts(tx, shifts)} as shift cross join orders as later
      where later."pileId" = shift."pileId" and later."startedAtMs" >= shift."fromMs" and ${afterJoining(isAffected)}
    )`.execute(tx);
}

/** Records the cycles in which these orders are the first to be billed under tiers. */
export async function noteTierCycles(tx: Db, batch: Revision[]): Promise<void> {
  const cycles = batch.flatMap(({ order, after: { pileId, tierCycle } }) =>
    tierCycle && tierCycle !== order.tierCycle ? { pileId, cycle: tierCycle } : [],
  );
  await insertRows(tx, 'tierCycles', cycles, { ending: 'on conflict do nothing' });
}
