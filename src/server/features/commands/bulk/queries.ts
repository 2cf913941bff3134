import { type RawBuilder, sql } from 'kysely';
import type * as api from '../../../../contract/commands/bulk';
import type { BulkJob, BulkOutcome } from '../../../../contract/commands/bulk';
import { FAILED_STATUSES } from '../../../../contract/commands/commands';
import { requestWords } from '../../../../contract/commands/request-words';
import type { Given, OutputOf } from '../../../../contract/kernel/endpoint';
import type { Actor } from '../../../kernel/actor';
import type { Page } from '../../../kernel/lists';
import { isoOf, paginate } from '../../../kernel/lists';
import { found } from '../../../kernel/refusal';
import type { View } from '../../../kernel/view';
import { mayRead } from '../../../kernel/visibility';
import { allOf, contains, equals } from '../../../platform/db/conditions';
import type { Db, Row } from '../../../platform/db/database';
import { reasonsOf } from '../queries';

export const itemOutcome = sql<BulkOutcome>`coalesce(commands.status,
  case when "bulkItems".objection is null then 'waiting' else 'skipped' end)`;

export function visibleItems(db: Db, actor: Actor, jobId: number) {
  return db
    .selectFrom('bulkItems')
    .innerJoin('piles', 'piles.id', 'bulkItems.pileId')
    .leftJoin('commands', 'commands.id', 'bulkItems.commandId')
    .where('jobId', '=', jobId)
    .where(mayRead.piles(actor));
}

/** A job is seen by whoever sees one of its piles. */
function visibleJobs(db: Db, actor: Actor) {
  return db
    .selectFrom('bulkJobs')
    .selectAll()
    .where((eb) =>
      eb.exists(
        eb
          .selectFrom('bulkItems')
          .innerJoin('piles', 'piles.id', 'bulkItems.pileId')
          .select('jobId')
          .whereRef('jobId', '=', 'bulkJobs.id')
          .where(mayRead.piles(actor)),
      ),
    );
}

function countOfOutcomes(...outcomes: BulkOutcome[]): RawBuilder<number> {
  return sql`count(*) filter (where ${itemOutcome} in (${sql.join(outcomes)}))`;
}

async function showJob({ db, actor, language }: View, job: Row<'bulkJobs'>): Promise<BulkJob> {
  const counts = await visibleItems(db, actor, job.id)
    .select([
      sql<number>`count(*)`.as('total'),
      countOfOutcomes('accepted').as('accepted'),
      countOfOutcomes(...FAILED_STATUSES).as('failed'),
      countOfOutcomes('skipped', 'cancelled').as('skipped'),
      countOfOutcomes('waiting', 'queued', 'sent').as('pending'),
      sql<number>`count(*) filter (where commands.status = 'queued' and "linkId" is null)`.as('offline'),
    ])
    .executeTakeFirstOrThrow();
  return {
    ...job,
    ...counts,
    parameters: requestWords(JSON.parse(job.request), language),
    createdAt: isoOf(job.createdAtMs),
  };
}

export async function findJob(db: Db, actor: Actor, id: number): Promise<Row<'bulkJobs'>> {
  return found(await visibleJobs(db, actor).where('id', '=', id).executeTakeFirst());
}

export function listBulkJobs(view: View, input: Given<typeof api.listBulkJobs>): Promise<Page<BulkJob>> {
  return paginate(visibleJobs(view.db, view.actor).where(allOf(equals('action', input.action))), input, {
    newestFirst: ['id'],
    show: (job) => showJob(view, job),
  });
}

export async function getBulkJob(view: View, id: number): Promise<BulkJob> {
  return showJob(view, await findJob(view.db, view.actor, id));
}

export function listBulkResults(
  { db, actor, language }: View,
  input: Given<typeof api.listBulkResults>,
): Promise<OutputOf<typeof api.listBulkResults>> {
  const { outcome, pileCode } = input;
  const results = visibleItems(db, actor, input.jobId)
    .select([
      'piles.id',
      'piles.code as pileCode',
      'linkId',
      'objection',
      'problem',
      'detail',
      itemOutcome.as('outcome'),
    ])
    .where(allOf(outcome && sql`${itemOutcome} = ${outcome}`, pileCode && contains('code', pileCode)));
  return paginate(results, input, {
    newestFirst: ['bulkItems.pileId'],
    show: (row) => ({
      ...row,
      online: row.linkId !== null,
      ...reasonsOf({ ...row, problem: row.objection ?? row.problem }, language),
    }),
  });
}
