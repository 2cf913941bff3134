import type { WorkRules } from '../../../contract/work-orders/work-orders';
import type { Db } from '../../platform/db/database';

const NAME = 'workRules';
const DEFAULT_RULES: WorkRules = { packageM: 30, fenPerMetre: 6000, deviceYears: 4, worksYears: 2 };

export async function workRules(db: Db): Promise<WorkRules> {
  const stored = await db.selectFrom('installation').select('value').where('name', '=', NAME).executeTakeFirst();
  return { ...DEFAULT_RULES, ...JSON.parse(stored?.value ?? '{}') };
}

export async function saveWorkRules(tx: Db, rules: WorkRules): Promise<void> {
  await tx.deleteFrom('installation').where('name', '=', NAME).execute();
  await tx
    .insertInto('installation')
    .values({ name: NAME, value: JSON.stringify(rules) })
    .execute();
}
