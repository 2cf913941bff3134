import { chainBetween, deliverableMilliWh, generousRatingW, type Point } from './chain';

/** What a charge's readings must fit between. */
export interface Ends {
  ratedW: number;
  start: Point;
  stop: Point | undefined;
}

export const KWH_IN_MILLI_WH = 1_000_000;
/** Meters commonly show tenths of a kWh, so two values of one moment may be this far apart. */
export const ROUNDING_MILLI_WH = 100_000;
/** With fewer readings than this, whole kWh are more likely chance than a coarse meter. */
const ENOUGH_TO_TELL = 3;
/** kWh sent as Wh; Wh sent as kWh; and the total sent once for each of three phases. */
const WRONG_SCALES = [1000, 1 / 1000, 1 / 3];

/** Values that differ by less than this may only be rounded differently. */
export function roundingOf({ start, stop }: Ends, samples: Point[]): number {
  const isWhole = ({ milliWh }: Point): boolean => milliWh % KWH_IN_MILLI_WH === 0;
  // A stop that was cut to a whole kWh is less than a kWh below any reading.
  const hasWholeEnds =
    !!stop &&
    stop.milliWh > start.milliWh &&
    isWhole(start) &&
    isWhole(stop) &&
    samples.every(({ milliWh }) => milliWh < stop.milliWh + KWH_IN_MILLI_WH);
  const isCoarse = samples.length >= ENOUGH_TO_TELL && (hasWholeEnds || samples.every(isWhole));
  return isCoarse ? KWH_IN_MILLI_WH : ROUNDING_MILLI_WH;
}

/** A reading at the very start or stop often repeats that end with other rounding, and then tells nothing. */
function isRoundedCopy({ atMs, milliWh }: Point, end: Point | undefined): boolean {
  return atMs === end?.atMs && milliWh !== end.milliWh && Math.abs(milliWh - end.milliWh) < ROUNDING_MILLI_WH;
}

/** Takes a reading that is just below the start or just above the stop to be that end. */
function roundedToEnds({ start, stop }: Ends, samples: Point[], rounding: number): Point[] {
  return samples.map((point) => {
    const milliWh = Math.min(Math.max(point.milliWh, start.milliWh), stop?.milliWh ?? Number.POSITIVE_INFINITY);
    const gap = Math.abs(milliWh - point.milliWh);
    return gap > 0 && gap < rounding ? { atMs: point.atMs, milliWh } : point;
  });
}

/** The readings in the right unit, if none lies between the ends as it is and all do in another. */
function rescaled(ends: Ends, samples: Point[], rounding: number): Point[] | undefined {
  const { start, stop, ratedW } = ends;
  const mostMilliWh = deliverableMilliWh(generousRatingW(ratedW), (samples.at(-1)?.atMs ?? 0) - start.atMs);
  const topMilliWh = stop?.milliWh ?? start.milliWh + mostMilliWh;
  const isBetween = ({ milliWh }: Point): boolean => milliWh >= start.milliWh && milliWh <= topMilliWh;
  if (roundedToEnds(ends, samples, rounding).some(isBetween)) return undefined;
  // On a meter that is near zero, a stray value fits some scale by chance.
  const isTelling = start.milliWh > mostMilliWh || (!!stop && samples.length > 1);
  return WRONG_SCALES.filter((scale) => isTelling || (scale > 1 && stop))
    .map((scale) => samples.map(({ atMs, milliWh }) => ({ atMs, milliWh: Math.round(milliWh * scale) })))
    .map((scaled) => roundedToEnds(ends, scaled, rounding))
    .find((scaled) => scaled.every(isBetween) && scaled.some(({ milliWh }) => milliWh > start.milliWh));
}

/** Whether the ends may be in kWh: the readings are a thousand times them, and the pile can deliver that much. */
export function mayHaveEndsInKwh({ start, stop, ratedW }: Ends, samples: Point[]): boolean {
  if (!stop || stop.milliWh === start.milliWh) return false;
  const inner = samples.filter(({ atMs, milliWh }) => atMs > start.atMs && atMs < stop.atMs && milliWh > 0);
  const [leastMilliWh, mostMilliWh] = [start.milliWh * 1000, stop.milliWh * 1000];
  return (
    inner.length > 0 &&
    inner.every(
      ({ milliWh }) => milliWh > stop.milliWh && milliWh >= leastMilliWh && milliWh < mostMilliWh + KWH_IN_MILLI_WH,
    ) &&
    mostMilliWh - leastMilliWh <= deliverableMilliWh(generousRatingW(ratedW), stop.atMs - start.atMs)
  );
}

/** The readings as the start's own meter would show them: they may count from zero, in another unit, or rounded. */
export function onStartsMeter(ends: Ends, sent: Point[]): Point[] {
  const { start, stop, ratedW } = ends;
  const rounding = roundingOf(ends, sent);
  const samples = sent.filter((point) => !isRoundedCopy(point, start) && !isRoundedCopy(point, stop));
  const asSent = roundedToEnds(ends, samples, rounding);
  if (start.milliWh === 0) return asSent;
  const scaled = rescaled(ends, samples, rounding);
  if (scaled) return scaled;

  const lifted = roundedToEnds(
    ends,
    samples.map(({ atMs, milliWh }) => ({ atMs, milliWh: milliWh + start.milliWh })),
    rounding,
  );
  const countsFromZero = (limitW: number, until: Point | undefined): boolean => {
    const fitting = chainBetween(start, asSent, limitW, until).length;
    const rising = chainBetween(start, lifted, limitW, until).filter(({ milliWh }) => milliWh > start.milliWh);
    const meetsStop = rising.some(({ atMs }) => atMs === until?.atMs);
    // On a meter that is still near zero both interpretations can fit, so counting from zero has to fit clearly better.
    return rising.length > 2 * fitting || (meetsStop && rising.length > fitting);
  };
  const generousW = generousRatingW(ratedW);
  const fitsGenerously = chainBetween(start, asSent, generousW, stop).length === samples.length;
  const isFromZero =
    (countsFromZero(ratedW, stop) && !fitsGenerously) ||
    countsFromZero(generousW, stop) ||
    (!!stop && countsFromZero(generousW, undefined));
  return isFromZero ? lifted : asSent;
}
