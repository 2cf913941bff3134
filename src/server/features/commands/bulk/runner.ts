import { SYSTEM } from '../../../kernel/actor';
import type { Core } from '../../../kernel/app';
import type { Change } from '../../../kernel/change';
import { Refusal } from '../../../kernel/refusal';
import { type Job, repeat } from '../../../platform/background';
import type { Db } from '../../../platform/db/database';
import { pileOf } from '../../piles/find';
import type { CommandKinds } from '../kind';
import { requestCommand } from '../send';

/** A few piles at a time, with a rest between rounds, keep a job over a whole fleet from delaying the sockets. */
const PILES_PER_ROUND = 50;
const REST_MS = 50;
const IDLE_MS = 250;

/** Turns the waiting piles of bulk jobs into commands. What waits is stored, so a restart carries on. */
export function startBulkRunner({ db, change, log }: Core, kinds: CommandKinds): Job {
  return repeat(log, 'running bulk jobs', IDLE_MS, async () => {
    if (!(await waitingItems(db).limit(1).executeTakeFirst())) return IDLE_MS;
    await change(SYSTEM, (edit) => queueRound(edit, kinds), { chore: 'bulk commands' });
    return REST_MS;
  });
}

function waitingItems(db: Db) {
  return db
    .selectFrom('bulkItems')
    .select(['jobId', 'pileId'])
    .where('commandId', 'is', null)
    .where('objection', 'is', null);
}

async function queueRound(change: Change, kinds: CommandKinds): Promise<void> {
  const { tx } = change;
  const items = await waitingItems(tx).orderBy('jobId').orderBy('pileId').limit(PILES_PER_ROUND).execute();
  for (const { jobId, pileId } of items) {
    const job = await tx.selectFrom('bulkJobs').selectAll().where('id', '=', jobId).executeTakeFirstOrThrow();
    const asItsAuthor = change.as({ actor: { ...SYSTEM, name: job.createdBy } });
    const outcome = await requestCommand(asItsAuthor, kinds, await pileOf(tx, pileId), JSON.parse(job.request)).then(
      ({ id }) => ({ commandId: id }),
      (error) => {
        if (error instanceof Refusal) return { objection: JSON.stringify(error.text) };
        throw error;
      },
    );
    await tx.updateTable('bulkItems').set(outcome).where('jobId', '=', jobId).where('pileId', '=', pileId).execute();
  }
}
