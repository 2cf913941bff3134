import { addDays, dayOf, instantAt } from '../calendar/business-time';
import type { Point } from './chain';
import { energyWhAt } from './curve';

/** A charge's energy in each of the 24 hours of the clock. The parts add up to the whole. */
export function energyWhByHour(curve: Point[], zone: string): number[] {
  const hourWh = Array.from({ length: 24 }, () => 0);
  const [first, last] = [curve[0], curve.at(-1)];
  if (!first || !last) return hourWh;

  let countedWh = 0;
  for (let day = dayOf(first.atMs, zone); ; day = addDays(day, 1)) {
    for (const [hour, earlierWh] of hourWh.entries()) {
      const edgeMs = instantAt(day, (hour + 1) * 60, zone);
      if (edgeMs <= first.atMs) continue;
      const totalWh = energyWhAt(curve, edgeMs);
      hourWh[hour] = earlierWh + totalWh - countedWh;
      countedWh = totalWh;
      if (edgeMs >= last.atMs) return hourWh;
    }
  }
}
