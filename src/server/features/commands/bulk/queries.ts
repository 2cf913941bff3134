import { type RawBuilder, sql } from 'kysely';
import type { BulkJob, BulkOutcome } from '../../../../contract/commands/bulk';
import { FAILED_STATUSES } from '../../../../contract/commands/commands';
import type { Actor } from '../../../kernel/actor';
import { inScope } from '../../../kernel/actor';
import { isoOf } from '../../../kernel/lists';
import type { Db, Row } from '../../../platform/db/database';

export const outcome = sql<BulkOutcome>`coalesce(commands.status,
  case when "bulkItems".objection is null then 'waiting' else 'skipped' end)`;

export function visibleItems(db: Db, actor: Actor, jobId: number) {
  return db
    .selectFrom('bulkItems')
    .innerJoin('piles', 'piles.id', 'bulkItems.pileId')
    .leftJoin('commands', 'commands.id', 'bulkItems.commandId')
    .where('jobId', '=', jobId)
    .where(inScope(actor, 'piles.departmentId'));
}

/** A job is seen by whoever sees one of its piles. */
export function visibleJobs(db: Db, actor: Actor) {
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
          .where(inScope(actor, 'piles.departmentId')),
      ),
    );
}

function countOfOutcomes(...outcomes: BulkOutcome[]): RawBuilder<number> {
  return sql`count(*) filter (where ${outcome} in (${sql.join(outcomes)}))`;
}

export async function showJob(db: Db, actor: Actor, job: Row<'bulkJobs'>): Promise<BulkJob> {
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
  return { ...job, ...counts, createdAt: isoOf(job.createdAtMs) };
}
