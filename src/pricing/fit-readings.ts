import { MINUTE_MS } from '../calendar/business-time';
import {
  canComeAfter,
  chainBetween,
  deliverableMilliWh,
  generousRatingW,
  type Point,
  risingChain,
  type Surge,
  worstSurge,
} from './chain';
import { energyWhAt } from './curve';
import { type MeterFigures, wholeWh } from './meter-faults';
import { type Ends, KWH_IN_MILLI_WH, mayHaveEndsInKwh, onStartsMeter, roundingOf } from './meter-scale';

// A reading that does not fit is either a glitch, which is left out, or evidence that our other facts are wrong, which
// an operator must see. Glitches stand alone; evidence is borne out by other readings, or is all that there is.

export interface Fit {
  /** The start, the readings that count, and the stop. */
  points: Point[];
  /** How many readings were left out, apart from those that only repeat the others with other rounding. */
  dropped: number;
  figures: MeterFigures;
}

export interface Bounds extends Ends {
  /** The readings were timed as they arrived, so a backlog looks like a surge. */
  isTimedOnArrival: boolean | undefined;
}

/** A reading's time may be rounded to the minute, or be that of sending it. */
const TIME_SLACK_MS = MINUTE_MS;
/** A shorter surge of under a kWh is a clock being set, not a stronger pile. */
const LASTING_MS = 15 * MINUTE_MS;
/** One reading alone shows a stronger pile only if it covers this long. */
const LASTING_ALONE_MS = 45 * MINUTE_MS;
/** So many readings that agree with each other are no glitch. */
const CHORUS = 3;

const withEnds = ({ start, stop }: Ends, inner: Point[]): Point[] =>
  stop ? [start, ...inner, stop] : [start, ...inner];

const isInside = ({ start, stop }: Ends, { atMs }: Point): boolean => atMs > start.atMs && atMs !== stop?.atMs;

/** Whether some reading shows the charge part-way. */
function showsProgress(ends: Ends, inner: Point[]): boolean {
  const lastMilliWh = ends.stop?.milliWh ?? Number.POSITIVE_INFINITY;
  return inner.some(({ milliWh }) => milliWh > ends.start.milliWh && milliWh < lastMilliWh);
}

/** Decides which readings count between a start and a stop that fit each other. `samples` are in time order. */
export function fitReadings(bounds: Bounds, samples: Point[]): Fit {
  const { start, stop, ratedW } = bounds;
  const plain = chainBetween(start, samples, ratedW, stop);
  if (plain.length === samples.length) return { points: withEnds(bounds, plain), dropped: 0, figures: {} };

  if (stop && mayHaveEndsInKwh(bounds, samples)) {
    const gained = stop.milliWh - start.milliWh;
    return {
      points: [start, stop],
      dropped: 0,
      figures: { moreEnergyShown: { shownWh: wholeWh(gained * 1000), energyWh: wholeWh(gained) } },
    };
  }
  const rounding = roundingOf(bounds, samples);
  const aligned = onStartsMeter(bounds, samples);
  const { kept, surge } = keepByPace(bounds, aligned, rounding);
  const points = withEnds(bounds, kept);
  const isKept = new Set(kept);
  const dropped = aligned.filter(
    (point) =>
      !isKept.has(point) &&
      isInside(bounds, point) &&
      Math.abs(point.milliWh - energyWhAt(points, point.atMs) * 1000) >= rounding,
  );
  const figures = surge
    ? { aboveRating: paceOf(surge.from, surge.to, ratedW) }
    : (beyondStop(bounds, aligned, kept) ?? noneUsable(bounds, dropped, kept));
  return { points, dropped: dropped.length, figures };
}

export function paceOf(from: Point, to: Point, ratedW: number): NonNullable<MeterFigures['aboveRating']> {
  return { energyWh: wholeWh(to.milliWh - from.milliWh), durationMs: to.atMs - from.atMs, ratedW };
}

/** The readings that count, with the surge in them if it puts the pile's rating in doubt. */
function keepByPace(bounds: Bounds, samples: Point[], rounding: number): { kept: Point[]; surge?: Surge } {
  const { start, stop, ratedW } = bounds;
  const strict = chainBetween(start, samples, ratedW, stop);
  const topMilliWh = stop?.milliWh ?? Number.POSITIVE_INFINITY;
  const rising = risingChain(
    samples.filter((point) => isInside(bounds, point) && point.milliWh >= start.milliWh && point.milliWh <= topMilliWh),
  );
  const last = rising.at(-1);
  const isFrozen = !last || last.milliWh === start.milliWh;
  if (isFrozen || rising.length <= strict.filter((point) => isInside(bounds, point)).length) return { kept: strict };

  const surgeIn = (inner: Point[], limitW: number): Surge | undefined => {
    const worst = worstSurge(withEnds(bounds, inner), limitW);
    return worst && worst.excessMilliWh > rounding + deliverableMilliWh(limitW, TIME_SLACK_MS) ? worst : undefined;
  };
  const surge = surgeIn(rising, ratedW);
  if (!surge) return { kept: rising };

  const isCredible = !surgeIn(rising, generousRatingW(ratedW));
  const durationMs = surge.to.atMs - surge.from.atMs;
  if (bounds.isTimedOnArrival && !isCredible) {
    if (stop) return { kept: strict };
    if (canComeAfter(start, last, ratedW)) return { kept: chainBetween(start, rising, ratedW, last) };
  }
  for (const suspect of [surge.to, surge.from]) {
    const others = rising.filter((point) => point !== suspect);
    if (others.length === rising.length || surgeIn(others, ratedW)) continue;
    const isOnlyWitness = !stop && suspect === last && (isCredible || !others.length);
    const finalMilliWh = (stop ?? others.at(-1))?.milliWh;
    const hasNoRival = !showsProgress({ ...bounds, stop: stop ?? others.at(-1) }, others);
    const isBorneOut = suspect.milliWh === finalMilliWh || (isCredible && durationMs >= LASTING_ALONE_MS);
    if (!isOnlyWitness && !(hasNoRival && isBorneOut)) return { kept: others };
  }
  if (surge.excessMilliWh < KWH_IN_MILLI_WH && durationMs < LASTING_MS) return { kept: rising };
  return { kept: isCredible ? rising : strict, surge };
}

/** Readings that rise from the start, and on past the stop: the pile sent an old value as its last. */
function beyondStop(bounds: Bounds, samples: Point[], kept: Point[]): MeterFigures | undefined {
  const { start, stop, ratedW } = bounds;
  if (!stop) return undefined;
  const beyond = chainBetween(start, samples, generousRatingW(ratedW)).filter(({ milliWh }) => milliWh > stop.milliWh);
  const last = beyond.at(-1);
  if (!last) return undefined;
  const isGlitch = beyond.length === 1 && (showsProgress(bounds, kept) || !canComeAfter(start, last, ratedW));
  if (isGlitch) return undefined;
  const sinceStart = ({ milliWh }: Point): number => wholeWh(milliWh - start.milliWh);
  return { moreEnergyShown: { shownWh: sinceStart(last), energyWh: sinceStart(stop) } };
}

/** Readings that rise as a meter does, though none of them fits the ends. */
function noneUsable(bounds: Bounds, dropped: Point[], kept: Point[]): MeterFigures {
  if (kept.some((point) => isInside(bounds, point) && point.milliWh > bounds.start.milliWh)) return {};
  const rising = risingChain(dropped.filter(({ milliWh }) => milliWh > 0));
  const [first, last] = [rising[0], rising.at(-1)];
  const values = new Set(rising.map(({ milliWh }) => milliWh)).size;
  const isAllThereIs = !bounds.stop && !kept.some((point) => isInside(bounds, point));
  // Ends that show no energy at all are outvoted by any rise.
  const enough = bounds.stop?.milliWh === bounds.start.milliWh ? 2 : CHORUS;
  if (!first || !last || (values < enough && !isAllThereIs) || (bounds.isTimedOnArrival && bounds.stop)) return {};
  const [firstWh, lastWh, startWh] = [wholeWh(first.milliWh), wholeWh(last.milliWh), wholeWh(bounds.start.milliWh)];
  return { readingsUnusable: { count: rising.length, firstWh, lastWh, startWh } };
}
