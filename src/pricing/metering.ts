import { HOUR_MS, MINUTE_MS } from '../calendar/business-time';
import { canComeAfter, chainBetween, deliverableMilliWh, generousRatingW, type Point } from './chain';
import { type Bounds, fitReadings, paceOf } from './fit-readings';
import { type MeterFault, type MeterFigures, wholeWh } from './meter-faults';
import { type Ends, KWH_IN_MILLI_WH, onStartsMeter, ROUNDING_MILLI_WH } from './meter-scale';
import { divideHalfUp } from './money';
import { rejoinRestarts } from './restarts';

export interface Reading {
  atMs: number;
  milliWh: number | null;
  powerW: number | null;
  /** Its register is labelled as another than the connector's own, and so may be the house's or the car's. */
  isElsewhere?: boolean;
}

export interface MeteredCharge {
  ratedW: number;
  start: { atMs: number; milliWh: number | null };
  /** Absent while the charge is open, or when it was ended without the pile. */
  stop?: { atMs: number; milliWh: number | null } | undefined;
  readings: Reading[];
  /** It was ended without the pile. */
  hasLostStop?: boolean;
  hasRebooted?: boolean;
  isTimedOnArrival?: boolean | undefined;
}

export interface Measurement {
  /** Energy since the start, at each reading that counts. Never empty. */
  curve: Point[];
  energyWh: number;
  faults: MeterFault[];
  figures: MeterFigures;
}

/** The meter values that count. Each entry of `figures` is a further fault. */
interface Choice {
  points: Point[];
  faults: MeterFault[];
  figures: MeterFigures;
}

const CONTRADICTION_FACTOR = 100;
/** Less energy than this is too little to tell whether a pile has its units wrong. */
const NEGLIGIBLE_WH = 100;
/** In a longer charge, the headroom above the rating covers any rounding of its times and values. */
const SHORT_CHARGE_MS = 5 * MINUTE_MS;
/** A reading this close to the start or the stop can stand for it. */
const SAME_MOMENT_MS = MINUTE_MS;
/** The highest rating that a pile can be given. */
const STRONGEST_PILE_W = 400_000;

/** Works out how much a charge delivered, and when. Repeating or reordering its readings changes nothing. */
export function measure(charge: MeteredCharge): Measurement {
  const { start, stop } = charge;
  const readings = readingsWithin(charge);
  const { points, faults, figures: found } = chooseRegister(charge, readings);
  const baseline = points[0]?.milliWh ?? 0;
  const curve = points.length
    ? points.map(({ atMs, milliWh }) => ({ atMs, milliWh: milliWh - baseline }))
    : [{ atMs: start.atMs, milliWh: 0 }];
  const energyWh = divideHalfUp(BigInt(curve.at(-1)?.milliWh ?? 0), 1000n);

  const endMs = stop?.atMs ?? (charge.hasLostStop ? readings.at(-1)?.atMs : undefined);
  const impliedWh = endMs === undefined ? undefined : contradictingWh(readings, start.atMs, endMs, energyWh);
  const figures = impliedWh === undefined ? found : { ...found, powerContradicts: { energyWh, impliedWh } };
  return { curve, energyWh, faults: faults.concat(Object.keys(figures) as MeterFault[]), figures };
}

/** In time order. Where the stop has no value, a reading that is dated just after it is the last one. */
function readingsWithin({ start, stop, readings }: MeteredCharge): Reading[] {
  const endMs = stop?.atMs ?? Number.POSITIVE_INFINITY;
  const latestMs = stop?.milliWh === null ? endMs + SAME_MOMENT_MS : endMs;
  return readings
    .filter(({ atMs }) => atMs >= start.atMs && atMs <= latestMs)
    .map((reading) => (reading.atMs > endMs ? { ...reading, atMs: endMs } : reading))
    .sort((a, b) => a.atMs - b.atMs || (a.milliWh ?? -1) - (b.milliWh ?? -1) || (a.powerW ?? -1) - (b.powerW ?? -1));
}

function pointOf(reading: { atMs: number; milliWh: number | null } | undefined): Point | undefined {
  if (!reading || reading.milliWh === null || reading.milliWh < 0) return undefined;
  return { atMs: reading.atMs, milliWh: reading.milliWh };
}

function samplesOf(readings: Reading[]): Point[] {
  return readings
    .flatMap((reading) => pointOf(reading) ?? [])
    .filter((point, i, all) => point.atMs !== all[i - 1]?.atMs || point.milliWh !== all[i - 1]?.milliWh);
}

/** A register with another label is the connector's own if the charge has no better, and it carries on from the start. */
function chooseRegister(charge: MeteredCharge, readings: Reading[]): Choice {
  const [start, stop] = [pointOf(charge.start), pointOf(charge.stop)];
  if (!readings.some(({ isElsewhere }) => isElsewhere)) return choosePoints(charge, start, samplesOf(readings), stop);

  const own = samplesOf(readings.filter(({ isElsewhere }) => !isElsewhere));
  const others = samplesOf(readings.filter(({ isElsewhere }) => isElsewhere));
  const hasOwn = own.some(({ atMs }) => atMs > charge.start.atMs && atMs !== charge.stop?.atMs);
  if (hasOwn || (start && !isSameMeter({ ratedW: charge.ratedW, start, stop }, others)))
    return choosePoints(charge, start, own, stop);
  const standIn = (end: { atMs: number } | undefined, point: Point | undefined): Point | undefined =>
    end && point && Math.abs(point.atMs - end.atMs) <= SAME_MOMENT_MS
      ? { atMs: end.atMs, milliWh: point.milliWh }
      : undefined;
  const [first, last] = [standIn(charge.start, others[0]), standIn(charge.stop, others.at(-1))];
  return choosePoints(charge, start ?? first, others, stop ?? (start || others.length > 1 ? last : undefined));
}

function isSameMeter(ends: Ends, samples: Point[]): boolean {
  const { start, ratedW } = ends;
  const stop = ends.stop && ends.stop.milliWh >= start.milliWh ? ends.stop : undefined;
  const aligned = onStartsMeter({ ratedW, start, stop }, samples);
  const mostFit = 2 * chainBetween(start, aligned, generousRatingW(ratedW), stop).length > samples.length;
  return mostFit || chainBetween(start, aligned.slice(0, 2), ratedW).length === 2;
}

/** Whether a pile can get from a start to a stop. Times come in whole seconds or minutes, and values in tenths of a kWh. */
function isPossible(start: Point, stop: Point, ratedW: number): boolean {
  const [gained, durationMs] = [stop.milliWh - start.milliWh, stop.atMs - start.atMs];
  if (gained < 0 || durationMs >= SHORT_CHARGE_MS) return canComeAfter(start, stop, ratedW);
  const clockStepMs = start.atMs % MINUTE_MS === 0 && stop.atMs % MINUTE_MS === 0 ? MINUTE_MS : 1000;
  const meterStep = gained % ROUNDING_MILLI_WH === 0 ? ROUNDING_MILLI_WH : 0;
  return gained <= deliverableMilliWh(ratedW, durationMs + clockStepMs) + meterStep;
}

/** Picks the meter values that count, and decides whether to distrust the start or the stop when they disagree. */
function choosePoints(charge: MeteredCharge, start: Point | undefined, samples: Point[], stop?: Point): Choice {
  const { ratedW, isTimedOnArrival } = charge;
  const bounds = start && { ratedW, isTimedOnArrival, start, stop };
  const restarted = bounds && acrossRestarts(charge, bounds, samples);
  if (restarted) return restarted;
  if (bounds && stop && isPossible(bounds.start, stop, ratedW)) return between(charge, bounds, samples);

  const baseline = baselineFor(start, samples, ratedW, stop);
  if (baseline) {
    const later = samples.filter((point) => point !== baseline && point.atMs >= baseline.atMs);
    const choice = between(charge, { ratedW, isTimedOnArrival, start: baseline, stop }, later);
    return { ...choice, faults: ['startReadingUnusable', ...choice.faults] };
  }
  if (bounds) return between(charge, bounds, samples);
  const isUnknown = charge.stop || (charge.hasLostStop && samples.some(({ milliWh }) => milliWh > 0));
  return { points: [], faults: isUnknown ? ['energyUnknown'] : [], figures: {} };
}

/** The choice for a start that is trusted. */
function between(charge: MeteredCharge, bounds: Bounds, samples: Point[]): Choice {
  const { start, ratedW } = bounds;
  const stop = bounds.stop && bounds.stop.milliWh >= start.milliWh ? bounds.stop : undefined;
  if (stop && !isPossible(start, stop, ratedW))
    return { points: [start, stop], faults: [], figures: { energyImpossible: paceOf(start, stop, ratedW) } };

  const { points, dropped, figures } = fitReadings(stop === bounds.stop ? bounds : { ...bounds, stop }, samples);
  const faults: MeterFault[] = [];
  if (charge.stop && !stop) {
    const isUnwitnessed = points.at(-1)?.atMs === start.atMs && charge.stop.atMs - start.atMs > SAME_MOMENT_MS;
    faults.push(isUnwitnessed ? 'energyUnknown' : 'stopReadingUnusable');
  }
  if (dropped) faults.push('readingsDropped');
  const gained = (points.at(-1) as Point).milliWh - start.milliWh;
  // A stop below the start may be the charge's own total, and then shows more than the last reading does.
  const total = stop ? undefined : bounds.stop;
  if (
    !total ||
    total.milliWh < gained + KWH_IN_MILLI_WH ||
    !isPossible({ atMs: start.atMs, milliWh: 0 }, total, ratedW)
  )
    return { points, faults, figures };
  return {
    points,
    faults,
    figures: { moreEnergyShown: { shownWh: wholeWh(total.milliWh), energyWh: wholeWh(gained) }, ...figures },
  };
}

/** The choice for a meter that went back in mid-charge, if that explains nearly all of its values. */
function acrossRestarts(charge: MeteredCharge, bounds: Bounds, samples: Point[]): Choice | undefined {
  const rejoined = samples.length ? rejoinRestarts(bounds, samples, !!charge.hasRebooted) : undefined;
  if (!rejoined) return undefined;
  const { start, stop, ratedW } = bounds;
  const generousW = generousRatingW(ratedW);
  const last = samples.at(-1) as Point;

  // Only the readings restarted if the stop does not carry on from them, and has room for them all. The total is sure.
  if (stop && stop !== rejoined.to && isPossible(start, stop, ratedW) && !canComeAfter(last, stop, ratedW)) {
    const { points, dropped, figures } = fitReadings(bounds, rejoined.samples);
    if (!dropped && !Object.keys(figures).length) return { points, faults: [], figures };
  }
  const end = stop?.milliWh ? { atMs: stop.atMs, milliWh: stop.milliWh + rejoined.lostMilliWh } : undefined;
  if (end && !isPossible(start, end, generousW)) return undefined;
  const { points, dropped, figures } = fitReadings({ ...bounds, ratedW: generousW, stop: end }, rejoined.samples);
  if (Object.keys(figures).length || 4 * dropped > samples.length) return undefined;
  const energyWh = wholeWh((points.at(-1) as Point).milliWh - start.milliWh);
  const meterRestarted = { fromWh: wholeWh(rejoined.from.milliWh), toWh: wholeWh(rejoined.to.milliWh), energyWh };
  return { points, faults: [], figures: { meterRestarted } };
}

/** The reading to count from, if the start reading is missing or is the only one that does not fit. */
function baselineFor(start: Point | undefined, samples: Point[], ratedW: number, stop?: Point): Point | undefined {
  if (start && samples[0] && canComeAfter(start, samples[0], ratedW) && samples[0].milliWh > start.milliWh)
    return undefined;
  const generousW = generousRatingW(ratedW);
  const later = start ? samples.filter(({ milliWh }) => milliWh > 0 && milliWh !== start.milliWh) : samples;
  const chain = chainBetween(undefined, later, generousW, stop);
  const [first, last] = [chain[0], stop ?? chain.at(-1)];
  if (!first || !last || first.atMs === last.atMs) return undefined;
  if (!start) return first;
  if (first !== later[0]) return undefined;

  // Keep the start if a pile could have got from it to the next reading, or if that is the only energy there is.
  if (canComeAfter(start, first, first.milliWh === last.milliWh ? STRONGEST_PILE_W : generousW)) return undefined;
  // Keep it too if later readings fit it. When there is no stop, readings that count from zero will do.
  const aligned = stop ? later : onStartsMeter({ ratedW, start, stop }, later);
  const isAligned = aligned[0] !== first && canComeAfter(start, aligned[0] as Point, generousW);
  const isStandstill = start.milliWh > first.milliWh && start.milliWh - first.milliWh < ROUNDING_MILLI_WH;
  return isAligned || isStandstill || chainBetween(start, aligned, ratedW).length ? undefined : first;
}

/** The energy that a pile's power readings imply, if it labels kWh as Wh, or kW as W, or its register stands still. */
function contradictingWh(readings: Reading[], startMs: number, stopMs: number, energyWh: number): number | undefined {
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
  return tooLittle || tooMuch ? Math.round(impliedWh) : undefined;
}
