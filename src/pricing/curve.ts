import { HOUR_MS } from '../calendar/business-time';
import type { Point } from './chain';
import { divideHalfUp } from './money';

/** A charge at constant power. */
export function steadyCurve(fromMs: number, toMs: number, energyWh: number): Point[] {
  return [
    { atMs: fromMs, milliWh: 0 },
    { atMs: toMs, milliWh: energyWh * 1000 },
  ];
}

/** The same shape with another total. A curve with no energy has no shape, and gives undefined. */
export function scaledCurve(curve: Point[], energyWh: number): Point[] | undefined {
  const total = BigInt(curve.at(-1)?.milliWh ?? 0);
  if (total === 0n) return undefined;
  const wanted = BigInt(energyWh * 1000);
  return curve.map(({ atMs, milliWh }) => ({ atMs, milliWh: divideHalfUp(BigInt(milliWh) * wanted, total) }));
}

/** By halving, because a long charge is asked about every hour's edge. The curve's length if no point is later. */
function firstIndexAfter(curve: Point[], atMs: number): number {
  let [low, high] = [0, curve.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((curve[middle] as Point).atMs > atMs) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The running total at an instant, in whole Wh. Between two points energy is spread evenly over time. */
export function energyWhAt(curve: Point[], atMs: number): number {
  const nextIndex = firstIndexAfter(curve, atMs);
  const [before, after] = [curve[nextIndex - 1], curve[nextIndex]];
  if (!before) return 0;
  if (!after) return divideHalfUp(BigInt(before.milliWh), 1000n);

  const lengthMs = BigInt(after.atMs - before.atMs);
  const gained = BigInt(after.milliWh - before.milliWh) * BigInt(atMs - before.atMs);
  return divideHalfUp(BigInt(before.milliWh) * lengthMs + gained, lengthMs * 1000n);
}

export function meanPowerW(from: Point | undefined, to: Point | undefined): number | undefined {
  if (!from || !to || from.atMs === to.atMs) return undefined;
  return Math.round(((to.milliWh - from.milliWh) * HOUR_MS) / (to.atMs - from.atMs) / 1000);
}
