import { canComeAfter, deliverableMilliWh, generousRatingW, type Point } from './chain';
import { type Ends, ROUNDING_MILLI_WH } from './meter-scale';

/** A charge's readings as they would be had its meter kept counting. */
export interface Rejoined {
  samples: Point[];
  /** What the meter forgot in all. */
  lostMilliWh: number;
  /** The values on either side of its first fall. */
  from: Point;
  to: Point;
}

/** A first value after a restart is at most about what the pace after it gives in the gap before it. */
const PACE_MARGIN = 1.5;

/**
 * Finds where a meter went back in mid-charge and counted on from there: to zero, to its start, or to a value that it
 * had saved. Undefined if it never did. One stray reading looks much the same, so a restart takes two readings on each
 * side of the fall, or else a pile that is known to have rebooted.
 */
export function rejoinRestarts(ends: Ends, samples: Point[], hasRebooted: boolean): Rejoined | undefined {
  const { start, stop, ratedW } = ends;
  // Piles send zero whenever they cannot read their meter, so it proves nothing.
  const points = [start, ...samples.filter(({ milliWh }) => milliWh > 0), ...(stop?.milliWh ? [stop] : [])];
  const generousW = generousRatingW(ratedW);
  const fits = (earlier: Point, later: Point): boolean =>
    later.milliWh >= earlier.milliWh &&
    later.milliWh - earlier.milliWh <= deliverableMilliWh(generousW, later.atMs - earlier.atMs) + ROUNDING_MILLI_WH;

  /** The value that the meter counts on from, if it restarted just before this point. */
  function baseAt(index: number): number | undefined {
    const [earlier, before, point] = points.slice(index - 2, index + 1) as [Point, Point, Point];
    const next = points[index + 1];
    const isFirst = earlier === start;
    if (!fits(earlier, before) && !(isFirst && fits({ atMs: start.atMs, milliWh: 0 }, before))) return undefined;
    // The stop may be on the lifetime meter while the readings are not.
    const goesOn = !!next && fits(point, next);
    if (next && next !== stop && !goesOn) return undefined;

    const base = [start.milliWh, 0].find((milliWh) => canComeAfter({ atMs: before.atMs, milliWh }, point, generousW));
    const resumesOldCount = !!next && !goesOn && next.milliWh >= before.milliWh;
    if (hasRebooted && base !== undefined && !resumesOldCount) return base;
    if (!next || !goesOn || next.milliWh >= before.milliWh) return undefined;
    if (!isFirst) return point.milliWh < earlier.milliWh ? (base ?? point.milliWh) : undefined;
    const pacedMilliWh = ((next.milliWh - point.milliWh) * (point.atMs - before.atMs)) / (next.atMs - point.atMs || 1);
    return base !== undefined && point.milliWh - base <= PACE_MARGIN * pacedMilliWh ? base : undefined;
  }

  const falls: { from: Point; to: Point; lostMilliWh: number }[] = [];
  for (let index = 2; index < points.length; index++) {
    const [from, to] = [points[index - 1] as Point, points[index] as Point];
    const base = from.milliWh - to.milliWh >= ROUNDING_MILLI_WH ? baseAt(index) : undefined;
    if (base !== undefined)
      falls.push({ from, to, lostMilliWh: (falls.at(-1)?.lostMilliWh ?? 0) + from.milliWh - base });
  }
  const [first, last] = [falls[0], falls.at(-1)];
  if (!first || !last) return undefined;

  let passed = 0;
  const rejoined = points.slice(1).flatMap((point) => {
    if (point === falls[passed]?.to) passed++;
    return point === stop ? [] : { atMs: point.atMs, milliWh: point.milliWh + (falls[passed - 1]?.lostMilliWh ?? 0) };
  });
  return { samples: rejoined, lostMilliWh: last.lostMilliWh, from: first.from, to: first.to };
}
