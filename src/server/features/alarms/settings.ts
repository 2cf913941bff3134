import type { AlarmRules } from '../../../contract/alarms/alarms';
import type { Db } from '../../platform/db/database';

/** A stretch of time in which a server was up to hear its piles. */
export type Watch = [fromMs: number, toMs: number];

interface Kept {
  alarmRules: AlarmRules;
  alarmWatches: Watch[];
}

/** Some piles send no readings at all, and a big battery takes a whole night. */
const DEFAULTS: Kept = { alarmRules: { offlineMinutes: 120, stuckMinutes: 720 }, alarmWatches: [] };

export async function readKept<Name extends keyof Kept>(db: Db, name: Name): Promise<Kept[Name]> {
  const row = await db.selectFrom('installation').select('value').where('name', '=', name).executeTakeFirst();
  return row ? JSON.parse(row.value) : DEFAULTS[name];
}

export async function keep<Name extends keyof Kept>(tx: Db, name: Name, kept: Kept[Name]): Promise<void> {
  const value = JSON.stringify(kept);
  await tx
    .insertInto('installation')
    .values({ name, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
}
