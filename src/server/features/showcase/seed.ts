import type { Route } from '../../http/route';
import type { Db } from '../../platform/db/database';
import { sampleRows } from './seed-samples';
import { sampleWorkflow } from './seed-workflow';

/** Its presence, not an empty table, says that seeding is done: deleted rows must not come back. */
const MARK = { name: 'showcase', value: 'seeded' };

async function seed(tx: Db): Promise<void> {
  const isFirst = await tx
    .insertInto('installation')
    .values(MARK)
    .onConflict((conflict) => conflict.doNothing())
    .returning('name')
    .executeTakeFirst();
  if (!isFirst) return;
  const nowMs = Date.now();
  await tx.insertInto('samples').values(sampleRows(nowMs)).execute();
  await tx.insertInto('sampleWorkflows').values(sampleWorkflow(nowMs)).execute();
}

/** Stores the sample rows on first use, so that a store whose showcase nobody opens never has them. */
export function seeded(bare: Route): Route {
  return {
    ...bare,
    async handle(call) {
      const { app } = call;
      const mark = await app.db.selectFrom('installation').select('name').where('name', '=', MARK.name).execute();
      if (!mark.length) await app.commit(seed);
      return bare.handle(call);
    },
  };
}
