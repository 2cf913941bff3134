import { DAY_MS, HOUR_MS, MINUTE_MS } from '../calendar/business-time';
import { billFor, type Span, spansBetween } from './bill';
import type { Point } from './chain';
import { meanPowerW, steadyCurve } from './curve';
import type { Rates } from './tariff';
import { isValleyAmong } from './valley';

export interface BilledCharge {
  curve: Point[];
  /** Plugging in and unplugging. */
  startMs: number;
  endMs: number;
  energyWh: number;
  amountFen: number;
}

/** What the same energy could have cost at the same power. No figure is above the bill. */
export interface Alternatives {
  powerW: number;
  /** The cost in the cheapest hours while the car was plugged in. */
  pluggedInFen: number;
  /** The cost under a valley schedule. Null if the car left before the valley had given it the same energy. */
  scheduledFen: number | null;
  /** The cost in one go from the cheapest start in the next 24 hours, for which the car may have to stay longer. */
  shiftedFen: number;
  shiftedFromMs: number;
  shiftedToMs: number;
}

/**
 * Power is averaged over at least this long. Over less, a meter's rounding and a late reading look like bursts of
 * power.
 */
const SUSTAINED_MS = 15 * MINUTE_MS;
/** Bills round each line, so two that differ by this little cost the same. */
const ROUNDING_FEN = 2;

/** The time that a car needs is an estimate, so one that falls this little short counts as filled. */
const FULL_ENOUGH = 0.99;

const priceOf = (span: Span): number => span.priceMilliFen + span.serviceMilliFen;

export function alternativesTo(charge: BilledCharge, rates: Rates, zone: string): Alternatives | undefined {
  const { startMs, endMs, energyWh, amountFen } = charge;
  if (energyWh <= 0 || endMs <= startMs) return undefined;
  const powerW = Math.max(sustainedPowerW(charge.curve), (energyWh * HOUR_MS) / (endMs - startMs));
  const needMs = Math.max(1, Math.round((energyWh * HOUR_MS) / powerW));
  const costOf = (curve: Point[]): number => {
    const fen = billFor(rates, zone, curve).amountFen;
    return amountFen - fen > ROUNDING_FEN ? fen : amountFen;
  };

  const [day, stay] = [
    spansBetween(rates, zone, startMs, startMs + DAY_MS + needMs),
    spansBetween(rates, zone, startMs, endMs),
  ];
  const fromMs = cheapestStartMs(day, startMs, needMs);
  const valley = stay.filter(isValleyAmong(day, priceOf));
  const valleyMs = valley.reduce((sum, span) => sum + span.toMs - span.fromMs, 0);
  const cheapestFirst = stay.toSorted((a, b) => priceOf(a) - priceOf(b));
  return {
    powerW: Math.round(powerW),
    pluggedInFen: costOf(filled(stay, cheapestFirst, needMs, energyWh)),
    scheduledFen:
      valleyMs >= needMs * FULL_ENOUGH ? costOf(filled(stay, valley, Math.min(needMs, valleyMs), energyWh)) : null,
    shiftedFen: costOf(steadyCurve(fromMs, fromMs + needMs, energyWh)),
    shiftedFromMs: fromMs,
    shiftedToMs: fromMs + needMs,
  };
}

/**
 * The highest power that the car kept up. The pile's rating would not do: many cars take less than their pile offers.
 */
function sustainedPowerW(curve: Point[]): number {
  let [from, bestW] = [curve[0], 0];
  for (const point of curve) {
    if (!from || point.atMs - from.atMs < SUSTAINED_MS) continue;
    bestW = Math.max(bestW, meanPowerW(from, point) ?? 0);
    from = point;
  }
  return bestW;
}

/** A charge that draws for `needMs` in all, in the first of the `preferred` spans. */
function filled(spans: Span[], preferred: Span[], needMs: number, energyWh: number): Point[] {
  const usedMs = new Map<Span, number>();
  let leftMs = needMs;
  for (const span of preferred) {
    const takenMs = Math.min(leftMs, span.toMs - span.fromMs);
    usedMs.set(span, takenMs);
    leftMs -= takenMs;
  }
  let drawnMs = 0;
  const ends = spans.map((span) => {
    drawnMs += usedMs.get(span) ?? 0;
    return { atMs: span.toMs, milliWh: Math.round((drawnMs / needMs) * energyWh * 1000) };
  });
  return [{ atMs: spans[0]?.fromMs ?? 0, milliWh: 0 }, ...ends];
}

/**
 * The earliest of the cheapest starts. The cheapest charge always begins at once, or begins or ends at a change of
 * price.
 */
function cheapestStartMs(spans: Span[], earliestMs: number, needMs: number): number {
  const costFrom = (fromMs: number): number =>
    spans.reduce(
      (sum, span) =>
        sum + priceOf(span) * Math.max(0, Math.min(span.toMs, fromMs + needMs) - Math.max(span.fromMs, fromMs)),
      0,
    );
  return spans
    .flatMap(({ fromMs, toMs }) => [fromMs, toMs - needMs])
    .filter((fromMs) => fromMs >= earliestMs && fromMs <= earliestMs + DAY_MS)
    .map((fromMs) => ({ fromMs, cost: costFrom(fromMs) }))
    .reduce((best, next) =>
      next.cost < best.cost || (next.cost === best.cost && next.fromMs < best.fromMs) ? next : best,
    ).fromMs;
}
