import type { AlarmRules, editAlarmRules } from '../../../contract/alarms/alarms';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Change } from '../../kernel/change';
import type { Db } from '../../platform/db/database';
import { jsonFact } from '../../platform/db/installation';

const storedRules = jsonFact<AlarmRules>('alarmRules');

/** Generous, because some piles send no readings at all, and a big battery takes a whole night. */
const DEFAULT_RULES: AlarmRules = { offlineMinutes: 120, stuckMinutes: 720, incidentPiles: 10, incidentSeconds: 180 };

export async function alarmRules(db: Db): Promise<AlarmRules> {
  return { ...DEFAULT_RULES, ...(await storedRules.read(db)) };
}

export async function saveAlarmRules({ tx, audit }: Change, rules: Given<typeof editAlarmRules>): Promise<void> {
  const before = await alarmRules(tx);
  const { incidentPiles = before.incidentPiles, incidentSeconds = before.incidentSeconds } = rules;
  await storedRules.write(tx, { ...rules, incidentPiles, incidentSeconds });
  audit({ detail: rules });
}
