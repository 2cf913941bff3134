import { type RawBuilder, sql } from 'kysely';
import type * as z from 'zod';
import { addDays, dayOf, instantAt } from '../../../calendar/business-time';
import { MINUTES_PER_DAY } from '../../../calendar/time-of-day';
import type { ScheduleStatus } from '../../../contract/commands/schedule-plan';
import { getOrderSaving, listSavings, SAVINGS_DAYS, type SavingsFilter } from '../../../contract/power/schedules';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import type { Actor } from '../../kernel/actor';
import { inScope } from '../../kernel/actor';
import type { App } from '../../kernel/app';
import { isoOf, paginate } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import { allOf, among, contains } from '../../platform/db/conditions';
import { storyOf } from '../orders/pricing/figures';
import { readingsOf } from '../orders/pricing/price-order';
import { alternativesOf } from '../orders/savings';
import { inDivision } from '../regions/divisions';
import { ratesOf } from '../tariffs/versions';

const sumOf = (column: string): RawBuilder<number> => sql`cast(coalesce(sum(${sql.ref(column)}), 0) as bigint)`;
const SUMS = (['amountFen', 'pluggedInSavingFen', 'shiftedSavingFen'] as const).map((name) => sumOf(name).as(name));

/** How many piles the owner in hand has, or how many of them have a schedule in one of these states. */
function pileCount(actor: Actor, statuses?: ScheduleStatus[]): RawBuilder<number> {
  return sql`(select count(*) from piles left join schedules on schedules."pileId" = piles.id
    where piles."ownerId" = owners.id
    and ${allOf(inScope(actor, 'piles.departmentId'), statuses && among('schedules.status', statuses))})`;
}

function savers(
  { db, zone }: App,
  actor: Actor,
  filter: z.output<typeof SavingsFilter> & { from: string; to: string },
) {
  const { ownerName, regionCode, scheduled, from, to } = filter;
  const perOwner = db
    .selectFrom('orders')
    .select(['ownerId', sql<number>`count(*)`.as('orders'), sumOf('energyWh').as('energyWh'), ...SUMS])
    .where('status', '=', 'finished')
    .where('startedAtMs', '>=', instantAt(from, 0, zone))
    .where('startedAtMs', '<', instantAt(to, MINUTES_PER_DAY, zone))
    // What someone else paid for is not the owner's to save.
    .whereRef('payerId', '=', 'ownerId')
    .where(allOf(inScope(actor, 'departmentId'), regionCode && inDivision('regionCode', regionCode)))
    .groupBy('ownerId');
  const unscheduled = sql`${pileCount(actor)} - ${pileCount(actor, ['active', 'pending'])}`;
  return db
    .selectFrom(perOwner.as('sums'))
    .innerJoin('owners', 'owners.id', 'sums.ownerId')
    .where(
      allOf(
        sql`"pluggedInSavingFen" + "shiftedSavingFen" > 0`,
        ownerName && contains('owners.name', ownerName),
        scheduled !== undefined && (scheduled ? sql`${unscheduled} = 0` : sql`${unscheduled} > 0`),
      ),
    );
}

export const savingRoutes: Route[] = [
  handlerRoute(listSavings, async (app, { input, actor }) => {
    const to = input.to ?? dayOf(Date.now(), app.zone);
    const from = input.from ?? addDays(to, 1 - SAVINGS_DAYS);
    const owners = savers(app, actor, { ...input, from, to });
    const rows = owners
      .selectAll('sums')
      .select([
        'owners.id',
        'owners.name as ownerName',
        pileCount(actor).as('piles'),
        pileCount(actor, ['active']).as('activeSchedules'),
        pileCount(actor, ['pending']).as('pendingSchedules'),
      ]);
    const page = await paginate(rows, input, {
      sorting: {
        pluggedInSavingFen: 'pluggedInSavingFen',
        shiftedSavingFen: 'shiftedSavingFen',
        amountFen: 'amountFen',
        energyWh: 'energyWh',
      },
      newestFirst: ['pluggedInSavingFen', 'shiftedSavingFen', 'owners.id'],
      show: (row) => row,
    });
    return { ...page, from, to, totals: await owners.select(SUMS).executeTakeFirstOrThrow() };
  }),

  handlerRoute(getOrderSaving, async ({ db, zone }, { input, actor }) => {
    const { rates, ...order } = found(
      await db
        .selectFrom('orders')
        .leftJoin('tariffVersions', 'tariffVersions.id', 'orders.tariffVersionId')
        .selectAll('orders')
        .select('rates')
        .where('orders.id', '=', input.id)
        .where(inScope(actor, 'departmentId'))
        .executeTakeFirst(),
    );
    if (order.prunedAtMs !== null) return null;
    // A guest's bill includes the share's fee, which no schedule saves, and their hours are not theirs to move.
    if (order.payerId !== order.ownerId) return null;
    const story = storyOf(order, await readingsOf(db, order.id));
    const other = alternativesOf({
      story,
      amountFen: order.amountFen,
      rates: rates ? ratesOf({ rates }) : undefined,
      zone,
    });
    return other ? { ...other, shiftedFrom: isoOf(other.shiftedFromMs), shiftedTo: isoOf(other.shiftedToMs) } : null;
  }),
];
