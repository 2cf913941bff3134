import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clockOf } from '../calendar/time-of-day';
import { fill, placeTarget, windowsOf } from './target';

const NIGHT = { powerW: 7000, pluggedInBy: '20:00', readyBy: '07:00', weekdays: [1] };
const valley = (minute) => (minute >= 23 * 60 || minute < 7 * 60 ? 3 : 6);

test('what the valley cannot hold goes just before it, so that the car is never paused', () => {
  expect(windowsOf(placeTarget({ ...NIGHT, energyWh: 63_000 }, valley), [1])).toEqual([
    { weekdays: [7], from: '22:00', to: '07:00' },
  ]);
});

test('all the energy is placed or reported short, and no other order of the hours is cheaper', () => {
  const clock = fc.integer({ min: 0, max: 1439 }).map(clockOf);
  const prices = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 24, maxLength: 24 });
  const costOf = ({ slots }) => slots.reduce((sum, { price, energyWh }) => sum + price * energyWh, 0);
  const holds = fc.property(
    clock,
    clock,
    fc.integer({ min: 1000, max: 200_000 }),
    prices,
    (pluggedInBy, readyBy, energyWh, byHour) => {
      const target = { ...NIGHT, pluggedInBy, readyBy, energyWh };
      const placed = placeTarget(target, (minute) => byHour[Math.floor(minute / 60)]);
      expect(placed.slots.reduce((sum, slot) => sum + slot.energyWh, placed.shortWh)).toBe(energyWh);
      for (const order of [placed.slots, placed.slots.toReversed()])
        expect(costOf(placed)).toBeLessThanOrEqual(costOf(fill(placed.slots, order, target)));
    },
  );
  fc.assert(holds, { seed: 1, numRuns: 100 });
});
