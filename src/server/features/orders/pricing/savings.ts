import { type Alternatives, alternativesTo } from '../../../../pricing/savings';
import type { Rates } from '../../../../pricing/tariff';
import type { Row } from '../../../platform/db/database';
import type { Measurement } from './figures';

interface Priced {
  measurement: Measurement;
  amountFen: number | null;
  rates: Rates | undefined;
  zone: string;
}

/** Undefined until a charge is over and billed. */
export function alternativesOf({ measurement, amountFen, rates, zone }: Priced): Alternatives | undefined {
  const { endMs } = measurement;
  if (endMs === null || amountFen === null || !rates) return undefined;
  return alternativesTo({ ...measurement, endMs, amountFen }, rates, zone);
}

/** Stored with each order, so that ranking a fleet's owners is one query. */
export function savingsOf(
  priced: Priced,
): Pick<Row<'orders'>, 'pluggedInSavingFen' | 'shiftedSavingFen' | 'scheduleSavingFen'> {
  const paidFen = priced.amountFen ?? 0;
  const { pluggedInFen = paidFen, shiftedFen = paidFen, scheduledFen } = alternativesOf(priced) ?? {};
  return {
    pluggedInSavingFen: paidFen - pluggedInFen,
    shiftedSavingFen: paidFen - shiftedFen,
    scheduleSavingFen: paidFen - (scheduledFen ?? paidFen),
  };
}
