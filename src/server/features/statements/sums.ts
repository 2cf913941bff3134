import type { BandTotal, StatementTotals } from '../../../contract/statements/statements';
import { BANDS } from '../../../pricing/tariff';
import type { StatementEntry } from './tables';

type Amounts = Pick<StatementEntry, 'energyWh' | 'amountFen'>;

export function sumOf(entries: Amounts[]): Amounts {
  const sum = (figure: keyof Amounts): number => entries.reduce((total, entry) => total + entry[figure], 0);
  return { energyWh: sum('energyWh'), amountFen: sum('amountFen') };
}

export function bandTotals(entries: StatementEntry[]): BandTotal[] {
  return [...BANDS, null]
    .map((band) => ({ band, ...sumOf(entries.filter((entry) => entry.band === band)) }))
    .filter(({ energyWh, amountFen }) => energyWh !== 0 || amountFen !== 0);
}

/** The entries for charges that the person made, and that started in the month. */
export function chargesIn(entries: StatementEntry[], month: string): StatementEntry[] {
  return entries.filter(({ role, orderMonth }) => role !== 'host' && orderMonth === month);
}

export function totalsOf(entries: StatementEntry[], month: string): StatementTotals {
  const charges = chargesIn(entries, month);
  const cost = sumOf(charges);
  const adjustment = sumOf(entries.filter(({ role, orderMonth }) => role !== 'host' && orderMonth !== month));
  return {
    orderCount: new Set(charges.map(({ orderId }) => orderId)).size,
    energyWh: cost.energyWh,
    costFen: cost.amountFen,
    adjustmentWh: adjustment.energyWh,
    adjustmentFen: adjustment.amountFen,
    totalFen: cost.amountFen + adjustment.amountFen,
    incomeFen: sumOf(entries.filter(({ role }) => role === 'host')).amountFen,
  };
}
