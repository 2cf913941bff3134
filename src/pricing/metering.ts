import { HOUR_MS } from '../calendar/business-time';
import { canComeAfter, deliverableMilliWh, longestChain, type Point } from './chain';
import { divideHalfUp } from './money';

export interface Reading {
  atMs: number;
  milliWh: number | null;
  powerW: number | null;
}

export interface MeteredCharge {
  ratedW: number;
  start: { atMs: number; milliWh: number | null };
  /** Absent while the charge is open, or when it was ended without the pile. */
  stop?: { atMs: number; milliWh: number | null } | undefined;
  readings: Reading[];
}

export type MeterFault =
  | 'stopReadingUnusable'
  | 'startReadingUnusable'
  | 'readingsDropped'
  | 'energyImpossible'
  | 'energyUnknown'
  | 'powerContradicts';

export interface Measurement {
  /** Energy since the start, at each reading that counts. Never empty. */
  curve: Point[];
  energyWh: number;
  faults: MeterFault[];
}

/** Piles give times in whole seconds, so a charge that starts and stops at the same time may have lasted a second. */
const CLOCK_STEP_MS = 1000;
const CONTRADICTION_FACTOR = 100;
/** Less energy than this is too little to tell whether a pile has its units wrong. */
const NEGLIGIBLE_WH = 100;

/** Works out how much a charge delivered, and when. Repeating or reordering its readings changes nothing. */
export function measure(charge: MeteredCharge): Measurement {
  const { start, stop } = charge;
  const readings = charge.readings
    .filter(({ atMs }) => atMs >= start.atMs && atMs <= (stop?.atMs ?? Number.POSITIVE_INFINITY))
    .sort((a, b) => a.atMs - b.atMs || (a.milliWh ?? -1) - (b.milliWh ?? -1) || (a.powerW ?? -1) - (b.powerW ?? -1));
  const samples = readings
    .flatMap((reading) => pointOf(reading) ?? [])
    .filter((point, i, all) => point.atMs !== all[i - 1]?.atMs || point.milliWh !== all[i - 1]?.milliWh);

  const { points, faults } = choosePoints(charge, samples);
  const baseline = points[0]?.milliWh ?? 0;
  const curve = points.length
    ? points.map(({ atMs, milliWh }) => ({ atMs, milliWh: milliWh - baseline }))
    : [{ atMs: start.atMs, milliWh: 0 }];
  const energyWh = divideHalfUp(BigInt(curve.at(-1)?.milliWh ?? 0), 1000n);

  // Dropping a reading at the very start or stop is no fault: it only repeats that end, often with other rounding.
  const inside = (list: Point[]): number => list.filter(({ atMs }) => atMs > start.atMs && atMs !== stop?.atMs).length;
  if (inside(points) < inside(samples) && !faults.includes('energyImpossible')) faults.push('readingsDropped');
  if (stop && powerContradicts(readings, start.atMs, stop.atMs, energyWh)) faults.push('powerContradicts');
  return { curve, energyWh, faults };
}

function pointOf(reading: { atMs: number; milliWh: number | null } | undefined): Point | undefined {
  if (!reading || reading.milliWh === null || reading.milliWh < 0) return undefined;
  return { atMs: reading.atMs, milliWh: reading.milliWh };
}

/** Picks the meter values that count, and decides whether to distrust the start or the stop when they disagree. */
function choosePoints(charge: MeteredCharge, samples: Point[]): { points: Point[]; faults: MeterFault[] } {
  const { ratedW } = charge;
  const [start, stop] = [pointOf(charge.start), pointOf(charge.stop)];
  const rises = start && stop && stop.milliWh >= start.milliWh;

  if (rises) {
    const limit = deliverableMilliWh(ratedW, Math.max(stop.atMs - start.atMs, CLOCK_STEP_MS));
    const possible = stop.milliWh - start.milliWh <= limit;
    if (possible) return { points: [start, ...chainFrom(start, samples, ratedW, stop), stop], faults: [] };
  }

  const rebased = chainWithoutStart(start, samples, ratedW, stop);
  if (rebased) {
    const stopIsMissing = charge.stop && !stop;
    return { points: rebased, faults: ['startReadingUnusable', ...(stopIsMissing ? NO_STOP : [])] };
  }
  if (rises) return { points: [start, stop], faults: ['energyImpossible'] };
  if (!start) return { points: [], faults: charge.stop ? ['energyUnknown'] : [] };
  return { points: [start, ...chainFrom(start, samples, ratedW)], faults: charge.stop ? [...NO_STOP] : [] };
}

const NO_STOP = ['stopReadingUnusable'] as const;

function chainBetween(start: Point | undefined, samples: Point[], ratedW: number, stop?: Point): Point[] {
  const fits = (point: Point): boolean =>
    (!start || canComeAfter(start, point, ratedW)) && (!stop || canComeAfter(point, stop, ratedW));
  return longestChain(samples.filter(fits), ratedW);
}

/** The readings that follow from the start, whether they use its meter or count from zero. */
function chainFrom(start: Point, samples: Point[], ratedW: number, stop?: Point): Point[] {
  const onMeter = chainBetween(start, samples, ratedW, stop);
  if (onMeter.length === samples.length) return onMeter;

  const lifted = samples.map(({ atMs, milliWh }) => ({ atMs, milliWh: milliWh + start.milliWh }));
  const fromZero = chainBetween(start, lifted, ratedW, stop);
  const rising = fromZero.filter(({ milliWh }) => milliWh > start.milliWh).length;
  const meetsStop = fromZero.some((point) => point.atMs === stop?.atMs && point.milliWh > start.milliWh);
  // On a meter that is still near zero both interpretations can fit, so counting from zero has to fit clearly better.
  return rising > 2 * onMeter.length || (meetsStop && rising > onMeter.length) ? fromZero : onMeter;
}

/** The points from the next reading on, if the start reading is the only one that does not fit. */
function chainWithoutStart(
  start: Point | undefined,
  samples: Point[],
  ratedW: number,
  stop?: Point,
): Point[] | undefined {
  const later = start ? samples.filter(({ milliWh }) => milliWh > 0 && milliWh !== start.milliWh) : samples;
  const chain = chainBetween(undefined, later, ratedW, stop);
  const points = stop ? [...chain, stop] : chain;
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || first.atMs === last.atMs) return undefined;
  if (!start) return points;

  // Keep the start if any reading fits after it. When there is no stop, a reading that counts from zero will do too.
  const fittingStart = stop ? chainBetween(start, later, ratedW) : chainFrom(start, later, ratedW);
  return first === later[0] && fittingStart.length === 0 ? points : undefined;
}

/** Catches a pile that labels kWh as Wh, or kW as W. */
function powerContradicts(readings: Reading[], startMs: number, stopMs: number, energyWh: number): boolean {
  let [sinceMs, impliedWh, peakW] = [startMs, 0, 0];
  for (const { atMs, powerW } of readings) {
    if (powerW === null) continue;
    impliedWh += (powerW * (atMs - sinceMs)) / HOUR_MS;
    peakW = Math.max(peakW, powerW);
    sinceMs = atMs;
  }
  const atMostWh = (peakW * (stopMs - startMs)) / HOUR_MS;
  const tooLittle = impliedWh >= NEGLIGIBLE_WH && impliedWh >= CONTRADICTION_FACTOR * energyWh;
  const tooMuch = energyWh >= NEGLIGIBLE_WH && peakW > 0 && energyWh >= CONTRADICTION_FACTOR * atMostWh;
  return tooLittle || tooMuch;
}
