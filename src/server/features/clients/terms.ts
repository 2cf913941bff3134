import type { Terms } from '../../../contract/clients/terms';
import { fenToYuan } from '../../../pricing/money';
import { changesBetween } from '../../kernel/audit';
import { findRecord } from '../../kernel/records';
import type { Db } from '../../platform/db/database';
import { jsonFact } from '../../platform/db/installation';

const USUAL_TERMS: Terms = {
  packageM: 30,
  fenPerMetre: 6000,
  deviceYears: 4,
  worksYears: 2,
  contactHours: 24,
  surveyDays: 3,
  installDays: 7,
  extras: [],
  photoSlots: [],
  strictReview: false,
  stockOnly: false,
};

export const generalTerms = jsonFact<Partial<Terms>>('workRules');

/** A client's terms, or the general ones for work that has no client. */
export async function clientTerms(db: Db, clientId: number | null): Promise<Terms> {
  const client = clientId === null ? undefined : await findRecord(db, 'clients', clientId);
  return { ...USUAL_TERMS, ...(client ? JSON.parse(client.terms) : await generalTerms.read(db)) };
}

/** What an edit changed, for the system log. */
export function termChanges(before: Terms, after: Terms): object {
  const readable = ({ extras, ...rest }: Terms): object => ({
    ...rest,
    extras: extras.map(({ name, unit, priceFen }) => `${name} ¥${fenToYuan(priceFen)}/${unit}`),
  });
  return changesBetween(readable(before), readable(after));
}
