import { HOUR_MS } from '../calendar/business-time';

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

/**
 * The largest set of points in which each can follow the one before, in order.
 *
 * One point can follow another when neither its energy nor its unused capacity (what the pile could have
 * delivered, less what it did) is lower. So after sorting by energy this is the longest non-decreasing
 * run of unused capacity, found in n log n. The result does not depend on the order of the input.
 */
export function longestChain(points: Point[], ratedW: number): Point[] {
  const sorted = points.toSorted((a, b) => a.milliWh - b.milliWh || a.atMs - b.atMs);
  const originMs = sorted[0]?.atMs ?? 0;

  interface Link {
    point: Point;
    unused: number;
    before: Link | undefined;
  }
  /** For each length, the chain that is easiest to extend. */
  const tails: Link[] = [];
  for (const point of sorted) {
    const unused = deliverableMilliWh(ratedW, point.atMs - originMs) - point.milliWh;
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((tails[middle] as Link).unused <= unused) low = middle + 1;
      else high = middle;
    }
    tails[low] = { point, unused, before: tails[low - 1] };
  }

  const chain: Point[] = [];
  for (let link = tails.at(-1); link; link = link.before) chain.push(link.point);
  return chain.reverse();
}
