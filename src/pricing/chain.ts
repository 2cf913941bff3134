import { HOUR_MS, MINUTE_MS } from '../calendar/business-time';

/** A meter value at an instant. Thousandths of a Wh keep a pile's decimals in whole numbers. */
export interface Point {
  atMs: number;
  milliWh: number;
}

/** A pile may run a quarter above its rating before we doubt its meter. */
const HEADROOM = 1.25;

/** The most that a pile can deliver in a time. */
export function deliverableMilliWh(ratedW: number, durationMs: number): number {
  return (ratedW * HEADROOM * 1000 * durationMs) / HOUR_MS;
}

/** Whether a meter can get from one point to the other: it does not fall, or rise faster than the pile delivers. */
export function canComeAfter(earlier: Point, later: Point, ratedW: number): boolean {
  const gained = later.milliWh - earlier.milliWh;
  return gained >= 0 && gained <= deliverableMilliWh(ratedW, later.atMs - earlier.atMs);
}

/** The most that we suspect a pile of really being, when its rating may have been typed too low. */
export function generousRatingW(ratedW: number): number {
  return Math.max(4 * ratedW, 22_000);
}

/** The longest selection of these points, in their order, whose key never falls. It takes n log n. */
function longestRun(points: Point[], keyOf: (point: Point) => number): Point[] {
  interface Link {
    point: Point;
    key: number;
    before: Link | undefined;
  }
  /** For each length, the run that is easiest to extend. */
  const tails: Link[] = [];
  for (const point of points) {
    const key = keyOf(point);
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((tails[middle] as Link).key <= key) low = middle + 1;
      else high = middle;
    }
    tails[low] = { point, key, before: tails[low - 1] };
  }

  const run: Point[] = [];
  for (let link = tails.at(-1); link; link = link.before) run.push(link.point);
  return run.reverse();
}

/**
 * The largest set of points in which each can follow the one before, in order, after `start` and before `stop`.
 *
 * One point can follow another when neither its energy nor its unused capacity (what the pile could have
 * delivered, less what it did) is lower. So after sorting by energy this is the longest non-decreasing
 * run of unused capacity. The result does not depend on the order of the input.
 */
export function chainBetween(start: Point | undefined, points: Point[], ratedW: number, stop?: Point): Point[] {
  const sorted = points
    .filter((point) => (!start || canComeAfter(start, point, ratedW)) && (!stop || canComeAfter(point, stop, ratedW)))
    .sort((a, b) => a.milliWh - b.milliWh || a.atMs - b.atMs);
  const originMs = sorted[0]?.atMs ?? 0;
  return longestRun(sorted, ({ atMs, milliWh }) => deliverableMilliWh(ratedW, atMs - originMs) - milliWh);
}

/** Of points in time order, the largest set that never falls, however fast it rises. */
export function risingChain(points: Point[]): Point[] {
  return longestRun(points, ({ milliWh }) => milliWh);
}

/** A stretch in which a meter rose by more than its pile delivers. */
export interface Surge {
  from: Point;
  to: Point;
  excessMilliWh: number;
}

/** Some piles read their meter this seldom, and repeat the last value in between. */
const MAX_STALE_MS = 15 * MINUTE_MS;

/** The worst surge in a rising chain, if it has one. A repeated value may date from when it was first seen. */
export function worstSurge(chain: Point[], ratedW: number): Surge | undefined {
  const originMs = chain[0]?.atMs ?? 0;
  const ahead = (milliWh: number, atMs: number): number => milliWh - deliverableMilliWh(ratedW, atMs - originMs);
  let worst: Surge | undefined;
  let lowest: { point: Point; ahead: number } | undefined;
  let firstSeen: Point | undefined;
  for (const point of chain) {
    const excessMilliWh = lowest ? ahead(point.milliWh, point.atMs) - lowest.ahead : 0;
    if (lowest && excessMilliWh > (worst?.excessMilliWh ?? 0)) worst = { from: lowest.point, to: point, excessMilliWh };
    if (firstSeen?.milliWh !== point.milliWh) firstSeen = point;
    const own = ahead(point.milliWh, Math.max(firstSeen.atMs, point.atMs - MAX_STALE_MS));
    if (!lowest || own <= lowest.ahead) lowest = { point, ahead: own };
  }
  return worst;
}
