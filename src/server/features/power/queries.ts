import type { SchedulePlan } from '../../../contract/commands/schedule-plan';
import type { Language } from '../../../contract/kernel/text';
import { getPileSchedule, listSchedules, type Schedule } from '../../../contract/power/schedules';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import type { Actor } from '../../kernel/actor';
import { inScope } from '../../kernel/actor';
import type { App } from '../../kernel/app';
import { isoOf, paginate } from '../../kernel/lists';
import { findInScope } from '../../kernel/records';
import { found } from '../../kernel/refusal';
import { allOf, contains, equals } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { detailOf } from '../commands/queries';
import { openWindows, tariffWindows } from './profile';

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
    .where(inScope(actor, 'piles.departmentId'));
}

type NamedSchedule = Awaited<ReturnType<ReturnType<typeof visibleSchedules>['execute']>>[number];

async function showSchedule({ db, zone }: App, row: NamedSchedule, language: Language): Promise<Schedule> {
  const plan: SchedulePlan = JSON.parse(row.plan);
  return {
    ...row,
    plan,
    online: row.linkId !== null,
    windows: await openWindows(db, zone, row, plan),
    heldPlan: JSON.parse(row.heldPlan ?? 'null'),
    detail: detailOf(row, language),
    acceptedAt: isoOf(row.acceptedAtMs),
    updatedAt: isoOf(row.updatedAtMs),
  };
}

export const scheduleRoutes: Route[] = [
  handlerRoute(listSchedules, async (app, { input, actor, language }) => {
    const filters = allOf(
      input.pileCode && contains('piles.code', input.pileCode),
      input.ownerName && contains('owners.name', input.ownerName),
      equals('schedules.status', input.status),
    );
    const { list, total } = await paginate(visibleSchedules(app.db, actor).where(filters), input, {
      sorting: { pileCode: 'piles.code', updatedAt: 'updatedAtMs' },
      newestFirst: ['updatedAtMs', 'piles.id'],
      show: (row) => showSchedule(app, row, language),
    });
    return { list: await Promise.all(list), total };
  }),

  handlerRoute(getPileSchedule, async (app, { input, actor, language }) => {
    const { db, zone } = app;
    const pile = found(await findInScope(db, actor, 'piles', input.id));
    const row = await visibleSchedules(db, actor).where('piles.id', '=', pile.id).executeTakeFirst();
    const lifting = await db
      .selectFrom('commands')
      .innerJoin('orders', 'orders.id', 'commands.orderId')
      .select('commands.id')
      .where('commands.pileId', '=', pile.id)
      .where('action', '=', 'chargeNow')
      .where('commands.status', '=', 'accepted')
      .where('endedBy', 'is', null)
      .executeTakeFirst();
    return {
      schedule: row ? await showSchedule(app, row, language) : null,
      valley: await tariffWindows(db, zone, pile.tariffId),
      lifted: !!lifting,
    };
  }),
];
