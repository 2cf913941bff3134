import { addDays, dayOf, instantAt } from '../../../../calendar/business-time';
import { type BandSplit, billByBands } from '../../../../pricing/band-split';
import { type Bill, billFor, type Line, spansBetween } from '../../../../pricing/bill';
import type { Point } from '../../../../pricing/chain';
import { scaledCurve, steadyCurve } from '../../../../pricing/curve';
import type { Rates } from '../../../../pricing/tariff';
import type { Row } from '../../../platform/db/database';
import { hoursIn } from './contribution';

type Order = Row<'orders'>;

/** A pruned order's curve, as near as its energy in each hour of the clock tells it, with this total. */
export function curveOfPruned({ startedAtMs, endedAtMs, rolledUp }: Order, energyWh: number, zone: string): Point[] {
  const endMs = endedAtMs ?? startedAtMs;
  const pieces: { hour: number; lengthMs: number; toMs: number }[] = [];
  const hourMs = Array.from({ length: 24 }, () => 0);
  for (let [day, fromMs] = [dayOf(startedAtMs, zone), startedAtMs]; fromMs < endMs; day = addDays(day, 1)) {
    for (const hour of hourMs.keys()) {
      const toMs = Math.min(endMs, instantAt(day, (hour + 1) * 60, zone));
      if (toMs <= fromMs) continue;
      pieces.push({ hour, lengthMs: toMs - fromMs, toMs });
      hourMs[hour] = (hourMs[hour] ?? 0) + toMs - fromMs;
      fromMs = toMs;
    }
  }
  const hourWh = hoursIn(rolledUp);
  let milliWh = 0;
  const points = pieces.map(({ hour, lengthMs, toMs }) => {
    milliWh += Math.round((hourWh[hour] ?? 0) * 1000 * (lengthMs / (hourMs[hour] ?? lengthMs)));
    return { atMs: toMs, milliWh };
  });
  return (
    scaledCurve([{ atMs: startedAtMs, milliWh: 0 }, ...points], energyWh) ?? steadyCurve(startedAtMs, endMs, energyWh)
  );
}

/** Bills a pruned order anew. Where the bands' hours stay the same, its stored lines split the energy exactly. */
export function billOfPruned(
  curve: Point[],
  storedLines: Line[],
  before: Rates | undefined,
  rates: Rates,
  zone: string,
): Bill {
  const [fromMs, toMs] = [curve[0]?.atMs ?? 0, curve.at(-1)?.atMs ?? 0];
  const hoursOf = (some: Rates): string =>
    spansBetween(some, zone, fromMs, toMs)
      .map((span) => `${span.band} ${span.toMs}`)
      .join();
  if (!storedLines.length || !before || hoursOf(before) !== hoursOf(rates)) return billFor(rates, zone, curve);
  const split: BandSplit = {};
  for (const { band, energyWh } of storedLines) split[band] = (split[band] ?? 0) + energyWh;
  return billByBands(rates, zone, curve, split).bill;
}
