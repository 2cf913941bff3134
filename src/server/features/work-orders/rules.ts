import type { WorkRules } from '../../../contract/work-orders/work-orders';
import type { Change } from '../../kernel/change';
import type { Db } from '../../platform/db/database';
import { jsonFact } from '../../platform/db/installation';
import { refuseOddReadings } from '../piles/meter';

const DEFAULT_RULES: WorkRules = { packageM: 30, fenPerMetre: 6000, deviceYears: 4, worksYears: 2 };

const storedRules = jsonFact<WorkRules>('workRules');

export async function workRules(db: Db): Promise<WorkRules> {
  return {
    ...DEFAULT_RULES,
    ...(await storedRules.read(db)),
    refuseOddReadings: (await refuseOddReadings.read(db)) ?? true,
  };
}

export async function saveWorkRules({ tx, audit, hint }: Change, rules: WorkRules): Promise<void> {
  const { refuseOddReadings: isStrict, ...terms } = rules;
  await storedRules.write(tx, terms);
  if (isStrict !== undefined) await refuseOddReadings.write(tx, isStrict);
  audit({ detail: rules });
  // A pile that was not installed here has its warranties worked out from the rules.
  hint('pileTimeline');
}
