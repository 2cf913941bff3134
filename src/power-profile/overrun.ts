import { DAY_MS, HOUR_MS, MINUTE_MS } from '../calendar/business-time';
import type { PowerProfile } from './profile';

/** A pile's clock may be this far off, and some piles delay a change at random to spare the grid. */
const EDGE_MS = 10 * MINUTE_MS;
/** A pile turns our limit into whole amps at its own voltage. */
const HEADROOM = 1.25;

/** The most Wh that a profile allows from its own start until an instant, which may be before that. */
function allowedWhUntil({ startMs, repeats, steps }: PowerProfile, ratedW: number, atMs: number): number {
  const cycleMs = (repeats === 'daily' ? 1 : 7) * DAY_MS;
  const withinCycle = (untilMs: number): number =>
    steps.reduce((wh, { afterSeconds, limitW }, index) => {
      const toMs = Math.min(untilMs, (steps[index + 1]?.afterSeconds ?? Number.POSITIVE_INFINITY) * 1000);
      return wh + ((limitW ?? ratedW) * HEADROOM * Math.max(toMs - afterSeconds * 1000, 0)) / HOUR_MS;
    }, 0);
  const cycles = Math.floor((atMs - startMs) / cycleMs);
  return cycles * withinCycle(cycleMs) + withinCycle(atMs - startMs - cycles * cycleMs);
}

/** The most Wh that any stretch of a charge took beyond a profile, which its pile has held since `sinceMs`. */
export function overrunWh(
  profile: PowerProfile,
  ratedW: number,
  curve: { atMs: number; milliWh: number }[],
  sinceMs: number,
): number {
  const allowedWh = (fromMs: number, toMs: number): number =>
    allowedWhUntil(profile, ratedW, toMs) - allowedWhUntil(profile, ratedW, fromMs);
  let [overWh, worstWh] = [0, 0];
  for (const [index, to] of curve.entries()) {
    const from = curve[index - 1];
    if (!from || from.atMs < sinceMs) continue;
    const mostWh = Math.max(...[-EDGE_MS, 0, EDGE_MS].map((ms) => allowedWh(from.atMs + ms, to.atMs + ms)));
    // A coarse meter rises in steps, so what one reading is short of offsets what the next is over.
    overWh = Math.max(overWh + (to.milliWh - from.milliWh) / 1000 - mostWh, 0);
    worstWh = Math.max(worstWh, overWh);
  }
  return worstWh;
}
