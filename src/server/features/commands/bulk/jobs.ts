import { sql } from 'kysely';
import {
  cancelBulkJob,
  getBulkJob,
  listBulkJobs,
  listBulkResults,
  MAX_BULK_PILES,
  startBulkJob,
} from '../../../../contract/commands/bulk';
import { ACTIONS, loggableRequest } from '../../../../contract/commands/commands';
import type { Text } from '../../../../contract/kernel/text';
import type { Route } from '../../../http/route';
import { handlerRoute } from '../../../http/route';
import { demand } from '../../../kernel/actor';
import { paginate } from '../../../kernel/lists';
import { found, Refusal } from '../../../kernel/refusal';
import { allOf, among, contains, equals } from '../../../platform/db/conditions';
import { pileFilters, visiblePiles } from '../../piles/queries';
import { forgetWithdrawn } from '../../power/schedules';
import { detailOf } from '../queries';
import { outcome, showJob, visibleItems, visibleJobs } from './queries';

const WITHDRAWN: Text = { zh: '任务已撤回', en: 'The job was withdrawn' };

export const bulkRoutes: Route[] = [
  handlerRoute(startBulkJob, (_app, { input: { piles, command }, actor, change }) => {
    const { action } = command;
    demand(actor, ACTIONS[action].access ?? startBulkJob.access);
    return change(async ({ tx, audit }) => {
      const { ids, ownerIds, filter = {} } = piles;
      const chosen = visiblePiles(tx, actor)
        .clearSelect()
        .where(
          allOf(ids && among('piles.id', ids), ownerIds && among('piles.ownerId', ownerIds), pileFilters(tx, filter)),
        );
      const { total } = await chosen.select(sql<number>`count(*)`.as('total')).executeTakeFirstOrThrow();
      if (!total) throw new Refusal(409, 'noPileMatches', { zh: '没有符合条件的充电桩', en: 'No pile matches' });
      if (total > MAX_BULK_PILES) {
        throw new Refusal(400, 'limitReached', {
          zh: `一次最多操作 ${MAX_BULK_PILES} 台，请缩小范围`,
          en: `A job takes at most ${MAX_BULK_PILES} piles: narrow the choice`,
        });
      }

      const job = await tx
        .insertInto('bulkJobs')
        .values({ action, request: JSON.stringify(command), createdBy: actor.name, createdAtMs: Date.now() })
        .returning('id')
        .executeTakeFirstOrThrow();
      await tx
        .insertInto('bulkItems')
        .columns(['jobId', 'pileId'])
        .expression(chosen.select([sql.lit(job.id).as('jobId'), 'piles.id']))
        .execute();
      audit({ subject: `#${job.id}`, detail: { ...loggableRequest(command), piles: total } });
      return job;
    });
  }),

  handlerRoute(
    cancelBulkJob,
    async (_app, { input, actor, change }) => {
      await change(async ({ tx, audit }) => {
        const job = found(await visibleJobs(tx, actor).where('id', '=', input.id).executeTakeFirst());
        demand(actor, ACTIONS[job.action].access ?? cancelBulkJob.access);
        const items = visibleItems(tx, actor, job.id);
        await tx
          .updateTable('bulkItems')
          .set({ objection: JSON.stringify(WITHDRAWN) })
          .where('jobId', '=', job.id)
          .where('pileId', 'in', items.select('piles.id').where(outcome, '=', 'waiting'))
          .execute();
        await tx
          .updateTable('commands')
          .set({ status: 'cancelled', problem: JSON.stringify(WITHDRAWN) })
          .where('status', '=', 'queued')
          .where('id', 'in', items.select('commandId'))
          .execute();
        await forgetWithdrawn(tx);
        audit({ subject: `#${job.id}` });
      });
      return null;
    },
    { touches: ['command'] },
  ),

  handlerRoute(listBulkJobs, async ({ db }, { input, actor }) => {
    const { list, total } = await paginate(visibleJobs(db, actor).where(allOf(equals('action', input.action))), input, {
      newestFirst: ['id'],
      show: (job) => showJob(db, actor, job),
    });
    return { list: await Promise.all(list), total };
  }),

  handlerRoute(getBulkJob, async ({ db }, { input, actor }) =>
    showJob(db, actor, found(await visibleJobs(db, actor).where('id', '=', input.id).executeTakeFirst())),
  ),

  handlerRoute(listBulkResults, ({ db }, { input, actor, language }) => {
    const results = visibleItems(db, actor, input.jobId)
      .select(['piles.id', 'piles.code as pileCode', 'linkId', 'objection', 'problem', 'detail', outcome.as('outcome')])
      .where(
        allOf(input.outcome && sql`${outcome} = ${input.outcome}`, input.pileCode && contains('code', input.pileCode)),
      );
    return paginate(results, input, {
      newestFirst: ['bulkItems.pileId'],
      show: (row) => ({
        ...row,
        online: row.linkId !== null,
        detail: detailOf({ ...row, problem: row.objection ?? row.problem }, language),
      }),
    });
  }),
];
