import type { Bill, Line } from './bill';
import { apportion, costFen, priceToMilliFen } from './money';
import { BANDS, type Band, type TierStep, type Tiers } from './tariff';

function extraMilliFen({ extra, extraByBand }: TierStep, band: Band): number {
  return priceToMilliFen(extraByBand?.[band] ?? extra);
}

/** The steps for a charge that starts in a month, from 1 to 12. */
function stepsIn({ steps, seasons }: Tiers, month: number): TierStep[] {
  return seasons?.find(({ months }) => months.includes(month))?.steps ?? steps;
}

/** The same text for tiers that are only written differently, such as 0.050 or seasons in another order. */
export function meaningOfTiers(tiers: Tiers | undefined): string {
  if (!tiers) return '';
  const months = Array.from({ length: 12 }, (_, index) =>
    stepsIn(tiers, index + 1).map((step) => [step.aboveKwh, BANDS.map((band) => extraMilliFen(step, band))]),
  );
  return JSON.stringify([tiers.cycle, months]);
}

/** The cycle that a day is in: '2026-03' for monthly tiers, '2026' for yearly ones. */
export function cycleOf({ cycle }: Pick<Tiers, 'cycle'>, day: string): string {
  return day.slice(0, cycle === 'year' ? 4 : 7);
}

/** One tier's lines, a line per band. Bands with the same surcharge are rounded once, together. */
function tierLines(tier: number, step: TierStep, whByBand: number[]): Line[] {
  const parts = BANDS.map((band, at) => ({
    band,
    tierWh: whByBand[at] ?? 0,
    priceMilliFen: extraMilliFen(step, band),
  }));
  const charged = parts.filter(({ tierWh, priceMilliFen }) => tierWh > 0 && priceMilliFen > 0);
  return [...new Set(charged.map(({ priceMilliFen }) => priceMilliFen))].flatMap((price) => {
    const alike = charged.filter(({ priceMilliFen }) => priceMilliFen === price);
    const weights = alike.map(({ tierWh }) => tierWh);
    const fen = apportion(costFen(sum(weights), price), weights);
    return alike.map((part, at) => ({
      tier,
      energyWh: 0,
      electricityFen: fen[at] ?? 0,
      serviceMilliFen: 0,
      serviceFen: 0,
      ...part,
    }));
  });
}

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

/**
 * Adds the surcharge for a charge that starts on `day`, when `usedWh` of its cycle are already used.
 * A charge that crosses a threshold has the same mix of bands on both sides, so this needs none of its readings.
 */
export function withSurcharge(bill: Bill, tiers: Tiers, day: string, usedWh: number): Bill {
  let leftByBand = BANDS.map((band) => sum(bill.lines.map((line) => (line.band === band ? line.energyWh : 0))));
  const surcharges: Line[] = [];
  // From the top down: each step takes what is left above its threshold.
  for (const [index, step] of [...stepsIn(tiers, Number(day.slice(5, 7))).entries()].reverse()) {
    const leftWh = sum(leftByBand);
    const aboveWh = Math.min(leftWh, usedWh + leftWh - step.aboveKwh * 1000);
    if (aboveWh <= 0) continue;
    const taken = apportion(aboveWh, leftByBand);
    leftByBand = leftByBand.map((energyWh, at) => energyWh - (taken[at] ?? 0));
    surcharges.unshift(...tierLines(index + 2, step, taken));
  }
  const surchargeFen = sum(surcharges.map(({ electricityFen }) => electricityFen));
  return { lines: [...bill.lines, ...surcharges], amountFen: bill.amountFen + surchargeFen };
}
