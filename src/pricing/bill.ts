import { addDays, dayOf, instantAt } from '../calendar/business-time';
import type { Point } from './chain';
import { energyWhAt } from './curve';
import { costFen, priceToMilliFen } from './money';
import type { Period } from './tariff';
import { BANDS, type Band, periodsOn, type Rates, stretchesOf } from './tariff';

export interface BandPrice {
  band: Band;
  priceMilliFen: number;
  serviceMilliFen: number;
}

export interface Span extends BandPrice {
  fromMs: number;
  toMs: number;
}

export interface Line extends BandPrice {
  energyWh: number;
  electricityFen: number;
  serviceFen: number;
  /**
   * Set on a surcharge line: its tier, from 2, and the energy that falls in it. The band's own lines already count
   * that energy, so here `energyWh` is 0. The price and `electricityFen` are the surcharge's.
   */
  tier?: number | null;
  tierWh?: number | null;
}

export interface Bill {
  lines: Line[];
  amountFen: number;
}

const keyOf = ({ band, priceMilliFen, serviceMilliFen }: BandPrice): string =>
  `${band} ${priceMilliFen} ${serviceMilliFen}`;

const stretchesByPeriods = new WeakMap<Period[], (BandPrice & { toMinute: number })[]>();

/** A day's periods in order, with their prices as numbers. Every bill asks several times, so they are kept. */
function pricedStretches(periods: Period[]): (BandPrice & { toMinute: number })[] {
  const known = stretchesByPeriods.get(periods);
  if (known) return known;
  const stretches = stretchesOf(periods).map(({ toMinute, period }) => ({
    toMinute,
    band: period.band,
    priceMilliFen: priceToMilliFen(period.price),
    serviceMilliFen: priceToMilliFen(period.serviceFee ?? '0'),
  }));
  stretchesByPeriods.set(periods, stretches);
  return stretches;
}

/** Cuts a stretch of time wherever the band or its price changes. There is always at least one span. */
export function spansBetween(rates: Rates, zone: string, fromMs: number, toMs: number): Span[] {
  const endMs = Math.max(toMs, fromMs + 1);
  const spans: Span[] = [];
  let reachedMs = fromMs;
  for (let day = dayOf(fromMs, zone); reachedMs < endMs; day = addDays(day, 1)) {
    for (const { toMinute, band, priceMilliFen, serviceMilliFen } of pricedStretches(periodsOn(rates, day))) {
      const edgeMs = Math.min(endMs, instantAt(day, toMinute, zone));
      if (edgeMs <= reachedMs) continue;
      const previous = spans.at(-1);
      const isSame =
        previous?.band === band &&
        previous.priceMilliFen === priceMilliFen &&
        previous.serviceMilliFen === serviceMilliFen;
      if (isSame) previous.toMs = edgeMs;
      else spans.push({ band, priceMilliFen, serviceMilliFen, fromMs: reachedMs, toMs: edgeMs });
      reachedMs = edgeMs;
    }
  }
  return spans;
}

/** Prices a charge: a line per band and price, each amount rounded half up to the fen once. */
export function billFor(rates: Rates, zone: string, curve: Point[]): Bill {
  const [first, last] = [curve[0], curve.at(-1)];
  let countedWh = 0;
  const parts = (first && last ? spansBetween(rates, zone, first.atMs, last.atMs) : []).map((span) => {
    // Rounding the running total, not each part, makes the parts add up to the meter.
    const energyWh = energyWhAt(curve, span.toMs) - countedWh;
    countedWh += energyWh;
    return { energyWh, ...span };
  });
  return billOfParts(parts);
}

export function billOfParts(all: (BandPrice & { energyWh: number })[]): Bill {
  const parts = new Map<string, BandPrice & { energyWh: number }>();
  for (const { band, priceMilliFen, serviceMilliFen, energyWh } of all) {
    const price = { band, priceMilliFen, serviceMilliFen };
    parts.set(keyOf(price), { energyWh: (parts.get(keyOf(price))?.energyWh ?? 0) + energyWh, ...price });
  }

  const lines = [...parts.values()]
    .filter(({ energyWh }) => energyWh > 0)
    .sort((a, b) => BANDS.indexOf(a.band) - BANDS.indexOf(b.band))
    .map((part) => ({
      electricityFen: costFen(part.energyWh, part.priceMilliFen),
      serviceFen: costFen(part.energyWh, part.serviceMilliFen),
      ...part,
    }));
  return { lines, amountFen: lines.reduce((sum, line) => sum + line.electricityFen + line.serviceFen, 0) };
}

/** The parts of a bill's amount that are not the bands' electricity. */
export function feesOf(lines: Line[]): { serviceFen: number; surchargeFen: number } {
  const fees = { serviceFen: 0, surchargeFen: 0 };
  for (const line of lines) {
    fees.serviceFen += line.serviceFen;
    if (line.tier) fees.surchargeFen += line.electricityFen;
  }
  return fees;
}
