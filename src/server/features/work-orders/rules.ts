import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/work-orders/work-orders';
import type { Change } from '../../kernel/change';
import type { Db } from '../../platform/db/database';
import { clientTerms, generalTerms, termChanges } from '../clients/terms';
import { refuseOddReadings } from '../piles/meter';

export async function workRules(db: Db): Promise<api.WorkRules> {
  return { ...(await clientTerms(db, null)), refuseOddReadings: (await refuseOddReadings.read(db)) ?? true };
}

export async function saveWorkRules(
  { tx, audit, hint }: Change,
  rules: Given<typeof api.editWorkRules>,
): Promise<void> {
  const { refuseOddReadings: isStrict, ...edit } = rules;
  const before = await clientTerms(tx, null);
  const after = { ...before, ...edit };
  await generalTerms.write(tx, after);
  if (isStrict !== undefined) await refuseOddReadings.write(tx, isStrict);
  audit({ detail: { refuseOddReadings: isStrict, changes: termChanges(before, after) } });
  // A pile that was not installed here has its warranties worked out from the rules.
  hint('pileTimeline');
}
