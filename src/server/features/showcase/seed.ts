import type { App } from '../../kernel/app';
import { textFact } from '../../platform/db/installation';
import { sampleRows } from './seed-samples';
import { sampleWorkflow } from './seed-workflow';

/** This mark, not an empty table, says whether seeding is done: deleted rows must not come back. */
const seedMark = textFact('showcase');

/** Stores the sample rows on first use, so that a store whose showcase nobody opens never has them. */
export async function seedShowcase({ db, commit }: Pick<App, 'db' | 'commit'>): Promise<void> {
  if (await seedMark.read(db)) return;
  await commit(async (tx) => {
    if (!(await seedMark.writeIfAbsent(tx, 'seeded'))) return;
    const nowMs = Date.now();
    await tx.insertInto('samples').values(sampleRows(nowMs)).execute();
    await tx.insertInto('sampleWorkflows').values(sampleWorkflow(nowMs)).execute();
  });
}
