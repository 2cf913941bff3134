import { sql } from 'kysely';
import type { SchedulePlan } from '../../../contract/commands/schedule-plan';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/power/schedules';
import type { Schedule } from '../../../contract/power/schedules';
import type { Actor } from '../../kernel/actor';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { allOf, contains, equals } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { nameContains } from '../../platform/db/search';
import { reasonsOf } from '../commands/queries';
import { openOrdersOf } from '../piles/charging';
import { findPile } from '../piles/find';
import { isOnSupply } from './on-supply';
import { openWindows, tariffWindows } from './profile';
import { serverPlanOf } from './server-plans';

function visibleSchedules(db: Db, actor: Actor) {
  return db
    .selectFrom('schedules')
    .innerJoin('piles', 'piles.id', 'schedules.pileId')
    .innerJoin('commands', 'commands.id', 'schedules.commandId')
    .leftJoin('owners', 'owners.id', 'piles.ownerId')
    .selectAll('schedules')
    .select([
      'piles.id',
      'piles.code as pileCode',
      'linkId',
      'ownerId',
      'tariffId',
      'ratedW',
      'owners.name as ownerName',
    ])
    .select(['commands.status as commandStatus', 'commands.detail', 'commands.problem'])
    .where(mayRead.piles(actor));
}

type NamedSchedule = Awaited<ReturnType<ReturnType<typeof visibleSchedules>['execute']>>[number];

async function showSchedule({ db, zone, language }: View, row: NamedSchedule): Promise<Schedule> {
  const plan: SchedulePlan = JSON.parse(row.plan);
  return {
    ...row,
    plan,
    online: row.linkId !== null,
    windows: await openWindows(db, zone, row, plan),
    heldPlan: JSON.parse(row.heldPlan ?? 'null'),
    ...reasonsOf(row, language),
    acceptedAt: isoOf(row.acceptedAtMs),
    updatedAt: isoOf(row.updatedAtMs),
  };
}

export function listSchedules(view: View, input: Given<typeof api.listSchedules>): Promise<Page<Schedule>> {
  const filters = allOf(
    input.pileCode && contains('piles.code', input.pileCode),
    input.ownerName && nameContains('owners.name', input.ownerName),
    equals('schedules.status', input.status),
  );
  return paginate(visibleSchedules(view.db, view.actor).where(filters), input, {
    sorting: { pileCode: 'piles.code', updatedAt: 'updatedAtMs' },
    newestFirst: ['updatedAtMs', 'piles.id'],
    show: (row) => showSchedule(view, row),
  });
}

/** 1 for an order that "charge now" has freed from its schedule. Written so that the pile's index is used, not the one on status. */
export const isFreed = sql<0 | 1>`case when exists (select 1 from commands
  where commands."pileId" = orders."pileId" and commands."orderId" = orders.id
  and action = 'chargeNow' and commands.status || '' = 'accepted' and "laterLift" is null) then 1 else 0 end`;

/** Of a pile's charges in progress. */
export async function freedOrderIds(db: Db, pileId: number): Promise<number[]> {
  const open = db.selectFrom('orders').select('id').where('pileId', '=', pileId).where('endedBy', 'is', null);
  return (await open.where(isFreed, '=', 1).execute()).map(({ id }) => id);
}

export async function getPileSchedule(view: View, pileId: number): Promise<OutputOf<typeof api.getPileSchedule>> {
  const { db, actor, zone } = view;
  const pile = found(await findPile(db, actor, pileId));
  const row = await visibleSchedules(db, actor).where('piles.id', '=', pileId).executeTakeFirst();
  const lifts = await freedOrderIds(db, pileId);
  const limited = (await openOrdersOf(db, pileId)).filter((order) => !lifts.includes(order.id));
  return {
    schedule: row ? await showSchedule(view, row) : null,
    serverPlan: (await serverPlanOf(db, pileId)) ?? null,
    valley: await tariffWindows(db, zone, pile.tariffId),
    isOnSupply: await isOnSupply(db, pileId),
    lifted: lifts.length > 0,
    limitedConnectors: limited.map(({ connector }) => connector).sort((a, b) => a - b),
  };
}
