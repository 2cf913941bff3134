import type { CommandRequest } from '../../../../contract/commands/commands';
import { type Job, repeat } from '../../../platform/background';
import type { Db } from '../../../platform/db/database';
import type { ChargingDeps } from '../../connections/deps';
import { pileOf } from '../../piles/find-pile';
import { requestCommand } from '../delivery';

/** Small lots with a rest between them keep a job over a whole fleet from delaying the sockets. */
const PILES_PER_ROUND = 50;
const REST_MS = 50;
const IDLE_MS = 250;

/** Turns the waiting piles of bulk jobs into commands. What waits is stored, so a restart carries on. */
export function startBulkRunner({ db, commit, hints, log, zone }: ChargingDeps, wake: (pileId: number) => void): Job {
  return repeat(log, 'running bulk jobs', IDLE_MS, async () => {
    if (!(await waitingItems(db).limit(1).executeTakeFirst())) return IDLE_MS;
    const pileIds = await commit((tx) => queueLot(tx, zone), { chore: 'bulk commands' });
    for (const pileId of pileIds) wake(pileId);
    hints.publish('command');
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

async function queueLot(tx: Db, zone: string): Promise<number[]> {
  const items = await waitingItems(tx).orderBy('jobId').orderBy('pileId').limit(PILES_PER_ROUND).execute();
  for (const { jobId, pileId } of items) {
    const job = await tx.selectFrom('bulkJobs').selectAll().where('id', '=', jobId).executeTakeFirstOrThrow();
    const pile = await pileOf(tx, pileId);
    const request: CommandRequest = JSON.parse(job.request);
    const queued = await requestCommand({ tx, zone, pile, by: job.createdBy }, request);
    await tx
      .updateTable('bulkItems')
      .set('objection' in queued ? { objection: JSON.stringify(queued.objection) } : { commandId: queued.id })
      .where('jobId', '=', jobId)
      .where('pileId', '=', pileId)
      .execute();
  }
  return items.map(({ pileId }) => pileId);
}
