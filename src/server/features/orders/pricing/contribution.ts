import type { Bill } from '../../../../pricing/bill';
import type { Measure } from '../measures';
import { HOUR_MEASURES } from '../measures';

export type Contribution = Partial<Record<Measure, number>>;
/** What a finished order adds to the daily totals. The order keeps this, so that exactly it can be taken out again. */
export function contributionOf(bill: Bill, whByHour: number[]): string {
  const contribution: Contribution = { orders: 1, amountFen: bill.amountFen };
  const add = (measure: Measure, amount: number): void => {
    if (amount) contribution[measure] = (contribution[measure] ?? 0) + amount;
  };
  for (const line of bill.lines) {
    add('energyWh', line.energyWh);
    add(`${line.band}Wh`, line.energyWh);
    add(`${line.band}Fen`, line.electricityFen + line.serviceFen);
    if (line.tier) add('surchargeFen', line.electricityFen);
  }
  for (const [hour, energyWh] of whByHour.entries()) add(`hour${hour}Wh`, energyWh);
  return JSON.stringify(contribution);
}

export function hoursIn(rolledUp: string | null): number[] {
  const contribution: Contribution = JSON.parse(rolledUp ?? '{}');
  return HOUR_MEASURES.map((measure) => contribution[measure] ?? 0);
}
