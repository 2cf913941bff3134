import type { Expression, SqlBool } from 'kysely';
import { type RawBuilder, sql } from 'kysely';
import type * as z from 'zod';
import { addDays, dayOf } from '../../../calendar/business-time';
import { canDo } from '../../../contract/commands/commands';
import type { ScheduleStatus } from '../../../contract/commands/schedule-plan';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import { PROTOCOLS } from '../../../contract/piles/piles';
import type * as api from '../../../contract/power/schedules';
import type { SavingsFilter } from '../../../contract/power/schedules';
import { SAVINGS_DAYS } from '../../../contract/power/schedules';
import type { Actor } from '../../kernel/actor';
import { withinDays } from '../../kernel/dated';
import { isoOf, paginate } from '../../kernel/lists';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { allOf, among, hasValue } from '../../platform/db/conditions';
import { nameContains } from '../../platform/db/search';
import { explainOrder } from '../orders/pricing/on-thread';
import { findOrder } from '../orders/queries';
import { inDivision } from '../regions/divisions';

const sumOf = (column: string): RawBuilder<number> => sql`cast(coalesce(sum(${sql.ref(column)}), 0) as bigint)`;
const SUMS = (['amountFen', 'pluggedInSavingFen', 'shiftedSavingFen'] as const).map((name) => sumOf(name).as(name));

const takesSchedule = allOf(
  hasValue('piles.retiredAtMs', false),
  among(
    'piles.protocol',
    PROTOCOLS.filter((protocol) => canDo({ protocol }, 'setSchedule')),
  ),
);
/** Counts only on a pile that is still the owner's, and that a schedule can be sent to. */
const scheduleSaving = sql<number>`cast(coalesce(sum((select orders."scheduleSavingFen" from piles
  where piles.id = orders."pileId" and piles."ownerId" = orders."ownerId" and ${takesSchedule})), 0) as bigint)`;

const scheduleIs = (...statuses: ScheduleStatus[]): Expression<SqlBool> => among('schedules.status', statuses);

/** How many piles the owner in hand has, or how many of them meet a condition. */
function pileCount(actor: Actor, which?: Expression<SqlBool>): RawBuilder<number> {
  return sql`(select count(*) from piles left join schedules on schedules."pileId" = piles.id
    where piles."ownerId" = owners.id
    and ${allOf(mayRead.piles(actor), which)})`;
}

function savers({ db, actor, zone }: View, filter: z.output<typeof SavingsFilter> & { from: string; to: string }) {
  const { ownerName, regionCode, scheduled } = filter;
  const perOwner = db
    .selectFrom('orders')
    .select([
      'ownerId',
      sql<number>`count(*)`.as('orders'),
      sumOf('energyWh').as('energyWh'),
      scheduleSaving.as('scheduleSavingFen'),
      ...SUMS,
    ])
    .where('status', '=', 'finished')
    .where(withinDays('startedAtMs', filter, zone))
    // What someone else paid for is not the owner's to save.
    .whereRef('payerId', '=', 'ownerId')
    .where(allOf(mayRead.orders(actor), regionCode && inDivision('regionCode', regionCode)))
    .groupBy('ownerId');
  const unscheduled = sql`${pileCount(actor, takesSchedule)} - ${pileCount(actor, scheduleIs('active', 'pending'))}`;
  return db
    .selectFrom(perOwner.as('sums'))
    .innerJoin('owners', 'owners.id', 'sums.ownerId')
    .where(
      allOf(
        sql`"pluggedInSavingFen" + "shiftedSavingFen" > 0`,
        ownerName && nameContains('owners.name', ownerName),
        scheduled !== undefined &&
          (scheduled ? sql`${unscheduled} <= 0 and ${pileCount(actor, takesSchedule)} > 0` : sql`${unscheduled} > 0`),
      ),
    );
}

/** Owners ranked by what charging in the valley would have saved them. */
export async function listSavings(
  view: View,
  input: Given<typeof api.listSavings>,
): Promise<OutputOf<typeof api.listSavings>> {
  const { actor, zone } = view;
  const to = input.to ?? dayOf(Date.now(), zone);
  const from = input.from ?? addDays(to, 1 - SAVINGS_DAYS);
  const owners = savers(view, { ...input, from, to });
  const rows = owners
    .selectAll('sums')
    .select([
      'owners.id',
      'owners.name as ownerName',
      pileCount(actor).as('piles'),
      pileCount(actor, takesSchedule).as('schedulablePiles'),
      pileCount(actor, scheduleIs('active')).as('activeSchedules'),
      pileCount(actor, scheduleIs('pending')).as('pendingSchedules'),
    ]);
  const page = await paginate(rows, input, {
    sorting: {
      scheduleSavingFen: 'scheduleSavingFen',
      pluggedInSavingFen: 'pluggedInSavingFen',
      shiftedSavingFen: 'shiftedSavingFen',
      amountFen: 'amountFen',
      energyWh: 'energyWh',
    },
    newestFirst: ['pluggedInSavingFen', 'shiftedSavingFen', 'owners.id'],
    show: (row) => row,
  });
  return {
    ...page,
    from,
    to,
    totals: await owners
      .select([...SUMS, sumOf('scheduleSavingFen').as('scheduleSavingFen')])
      .executeTakeFirstOrThrow(),
  };
}

export async function getOrderSaving(
  { db, actor, zone }: View,
  id: number,
): Promise<OutputOf<typeof api.getOrderSaving>> {
  const order = await findOrder(db, actor, id);
  if (order.prunedAtMs !== null) return null;
  // A guest's bill includes the share's fee, which no schedule saves, and their hours are not theirs to move.
  if (order.payerId !== order.ownerId) return null;
  const { alternatives: other } = await explainOrder({ db, zone }, order);
  return other ? { ...other, shiftedFrom: isoOf(other.shiftedFromMs), shiftedTo: isoOf(other.shiftedToMs) } : null;
}
