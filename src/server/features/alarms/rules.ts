import type { AlarmRules } from '../../../contract/alarms/alarms';
import type { Change } from '../../kernel/change';
import type { Db } from '../../platform/db/database';
import { jsonFact } from '../../platform/db/installation';

const storedRules = jsonFact<AlarmRules>('alarmRules');

/** Generous, because some piles send no readings at all, and a big battery takes a whole night. */
const DEFAULT_RULES: AlarmRules = { offlineMinutes: 120, stuckMinutes: 720 };

export async function alarmRules(db: Db): Promise<AlarmRules> {
  return (await storedRules.read(db)) ?? DEFAULT_RULES;
}

export async function saveAlarmRules({ tx, audit }: Change, rules: AlarmRules): Promise<void> {
  await storedRules.write(tx, rules);
  audit({ detail: rules });
}
