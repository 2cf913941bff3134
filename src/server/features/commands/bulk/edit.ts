import { sql } from 'kysely';
import type * as api from '../../../../contract/commands/bulk';
import { loggableRequest } from '../../../../contract/commands/commands';
import type { Given } from '../../../../contract/kernel/endpoint';
import { MAX_BULK_PILES } from '../../../../contract/piles/pile-choice';
import type { Change } from '../../../kernel/change';
import { fieldRefusal, Refusal } from '../../../kernel/refusal';
import { anyOf } from '../../../platform/db/conditions';
import { chosenPiles } from '../../piles/choice';
import { restoreWorkLimits } from '../maintenance/work-limits';
import { demandCommand } from '../send';
import { WITHDRAWN } from '../withdrawal';
import { findJob, itemOutcome, visibleItems } from './queries';

const MODELS_NAMED = 5;

async function checkOneModel(chosen: ReturnType<typeof chosenPiles>): Promise<void> {
  const models = await chosen
    .select(['model', sql<number>`count(*)`.as('piles')])
    .groupBy('model')
    .orderBy('piles', 'desc')
    .execute();
  if (models.length < 2) return;
  const listed = (unknown: string): string =>
    models
      .slice(0, MODELS_NAMED)
      .map(({ model, piles }) => `${model ?? unknown} × ${piles}`)
      .join(', ');
  const text = {
    zh: `所选的桩有 ${models.length} 种型号（${listed('型号未知')}），用错固件可能使桩无法启动`,
    en: `These piles are of ${models.length} models (${listed('not known')}). The wrong firmware can leave a pile dead`,
  };
  throw fieldRefusal('allowMixedModels', 'mixedModels', text, 409);
}

/** Stores one command for many piles. The runner turns it into a command for each. */
export async function startBulkJob(
  { tx, actor, zone, atMs, audit }: Change,
  { piles, command, allowMixedModels }: Given<typeof api.startBulkJob>,
): Promise<{ id: number }> {
  const { action } = command;
  demandCommand(actor, action);
  const chosen = chosenPiles({ db: tx, actor, zone }, piles);
  if (action === 'updateFirmware' && allowMixedModels === false) await checkOneModel(chosen);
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
    .values({ action, request: JSON.stringify(command), createdBy: actor.name, createdAtMs: atMs })
    .returning('id')
    .executeTakeFirstOrThrow();
  await tx
    .insertInto('bulkItems')
    .columns(['jobId', 'pileId'])
    .expression(chosen.select([sql.lit(job.id).as('jobId'), 'piles.id']))
    .execute();
  audit({ subject: `#${job.id}`, detail: { ...loggableRequest(command), piles: total } });
  return job;
}

/** Withdraws what has not been sent yet, for the piles that the actor may see. What they waited for before stands. */
export async function cancelBulkJob(change: Change, id: number): Promise<void> {
  const { tx, actor, audit, emit } = change;
  const job = await findJob(tx, actor, id);
  demandCommand(actor, job.action);
  const items = visibleItems(tx, actor, id);
  // A pile that was waiting for its cards already shares that command with the job, and keeps it.
  const sharesEarlier = sql<boolean>`commands.status = 'queued' and commands."createdAtMs" < ${job.createdAtMs}`;
  await tx
    .updateTable('bulkItems')
    .set({ objection: WITHDRAWN, commandId: null })
    .where('jobId', '=', id)
    .where('pileId', 'in', items.select('piles.id').where(anyOf(sql`${itemOutcome} = 'waiting'`, sharesEarlier)))
    .execute();
  const own = tx.updateTable('commands').where('id', 'in', items.select('commandId'));
  // Those that a later command has replaced are marked too, or withdrawing that one would bring them back.
  await own.set({ problem: WITHDRAWN }).where('status', '=', 'cancelled').execute();
  const withdrawn = await own
    .set({ status: 'cancelled', problem: WITHDRAWN })
    .where('status', '=', 'queued')
    .returning('pileId')
    .execute();
  const pileIds = withdrawn.map(({ pileId }) => pileId);
  if (pileIds.length) {
    if (job.action === 'setWorkLimits') await restoreWorkLimits(change, pileIds);
    await emit('commandsWithdrawn', { action: job.action, pileIds });
  }
  audit({ subject: `#${id}` });
}
