import type { BandTotal, Split, StatementTotals } from '../../../contract/statements/statements';
import { BANDS } from '../../../pricing/tariff';
import type { Amounts, StatementEntry } from './tables';

/** An entry, or the sum of many that are alike. */
export type Summand = Amounts & Pick<StatementEntry, 'role' | 'orderMonth'>;

export function sumOf(entries: Amounts[]): Amounts {
  const sum = (figure: keyof Amounts): number => entries.reduce((total, entry) => total + entry[figure], 0);
  return {
    energyWh: sum('energyWh'),
    amountFen: sum('amountFen'),
    serviceFen: sum('serviceFen'),
    surchargeFen: sum('surchargeFen'),
    unsplitFen: sum('unsplitFen'),
  };
}

export const NO_SPLIT: Split = { electricityFen: null, serviceFen: null, surchargeFen: null, unsplitFen: 0 };

export function splitOf({ amountFen, serviceFen, surchargeFen, unsplitFen }: Amounts): Split {
  const electricityFen = amountFen - serviceFen - surchargeFen - unsplitFen;
  const isUnknown = unsplitFen !== 0 && !electricityFen && !serviceFen && !surchargeFen;
  return isUnknown ? { ...NO_SPLIT, unsplitFen } : { electricityFen, serviceFen, surchargeFen, unsplitFen };
}

export function bandTotals(entries: StatementEntry[]): BandTotal[] {
  return [...BANDS, null]
    .map((band) => ({ band, ...sumOf(entries.filter((entry) => entry.band === band)) }))
    .filter(({ energyWh, amountFen }) => energyWh !== 0 || amountFen !== 0);
}

/** The entries for charges that the person made, and that started in the month. */
export function chargesIn<Entry extends Summand>(entries: Entry[], month: string): Entry[] {
  return entries.filter(({ role, orderMonth }) => role !== 'host' && orderMonth === month);
}

export function amountTotals(entries: Summand[], month: string): Omit<StatementTotals, 'orderCount'> {
  const cost = sumOf(chargesIn(entries, month));
  const total = sumOf(entries.filter(({ role }) => role !== 'host'));
  return {
    ...splitOf(total),
    energyWh: cost.energyWh,
    costFen: cost.amountFen,
    adjustmentWh: total.energyWh - cost.energyWh,
    adjustmentFen: total.amountFen - cost.amountFen,
    totalFen: total.amountFen,
    incomeFen: sumOf(entries.filter(({ role }) => role === 'host')).amountFen,
  };
}

export function totalsOf(entries: StatementEntry[], month: string): StatementTotals {
  const orderCount = new Set(chargesIn(entries, month).map(({ orderId }) => orderId)).size;
  return { orderCount, ...amountTotals(entries, month) };
}
