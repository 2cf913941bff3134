import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOUR_MS, instantAt } from '../calendar/business-time';
import { billFor } from './bill';
import { steadyCurve } from './curve';
import { HUBEI_RATES } from './hubei';
import { alternativesTo } from './savings';

const ZONE = 'Asia/Shanghai';
const hour = (hours) => instantAt('2026-03-18', hours * 60, ZONE);

/** A car that draws steadily from plugging in, and then stays. */
function alternatives(fromHour, hours, stayHours, powerW = 7000, rates = HUBEI_RATES) {
  const [startMs, endMs, energyWh] = [hour(fromHour), hour(fromHour + hours + stayHours), Math.round(hours * powerW)];
  const curve = [...steadyCurve(startMs, hour(fromHour + hours), energyWh), { atMs: endMs, milliWh: energyWh * 1000 }];
  const { amountFen } = billFor(rates, ZONE, curve);
  return { amountFen, ...alternativesTo({ curve, startMs, endMs, energyWh, amountFen }, rates, ZONE) };
}

test('a car that leaves when it is full could save only by starting later', () => {
  expect(alternatives(19.5, 6, 0)).toEqual({
    amountFen: 2559,
    powerW: 7000,
    pluggedInFen: 2559,
    scheduledFen: null,
    shiftedFen: 1806,
    shiftedFromMs: hour(23),
    shiftedToMs: hour(29),
  });
});

test('a car that stays gets as much of the valley as its stay holds', () => {
  expect(alternatives(19.5, 6, 6).pluggedInFen).toBe(1806);
  // Until 03:00: four hours of valley, 1.5 of peak and the last half hour at the sharp price.
  expect(alternatives(19.5, 6, 1.5).pluggedInFen).toBe(1204 + 714 + 273);
});

test('a schedule promises nothing for a car that leaves before the valley has filled it', () => {
  expect([alternatives(19.5, 6, 6).scheduledFen, alternatives(19.5, 6, 1.5).scheduledFen]).toEqual([1806, null]);
});

test('a charge that outlasts the valley runs on into the cheaper of its neighbours', () => {
  expect(alternatives(18, 10, 0)).toMatchObject({ shiftedFromMs: hour(23), shiftedFen: 2408 + 812 });
});

test('nothing is to be saved in the valley, or on a flat tariff', () => {
  expect(alternatives(24, 4, 3)).toMatchObject({ pluggedInFen: 1204, shiftedFen: 1204, shiftedFromMs: hour(24) });
  const flat = { periods: [{ band: 'flat', from: '00:00', to: '00:00', price: '0.5' }], seasons: [] };
  expect(alternatives(19.5, 6, 6, 7000, flat)).toMatchObject({ pluggedInFen: 2100, shiftedFen: 2100 });
});

test('no figure is above the bill or below the valley price, and no other start is cheaper', () => {
  const quarters = (min, max) => fc.integer({ min, max }).map((count) => count / 4);
  const charges = [quarters(0, 95), quarters(1, 80), quarters(0, 80), fc.integer({ min: 1400, max: 22_000 })] as const;
  fc.assert(
    fc.property(...charges, quarters(0, 96), (from, hours, stay, powerW, delay) => {
      const { amountFen, pluggedInFen, shiftedFen } = alternatives(from, hours, stay, powerW);
      for (const fen of [pluggedInFen, shiftedFen]) {
        expect(fen).toBeLessThanOrEqual(amountFen);
        expect(fen).toBeGreaterThanOrEqual(Math.floor(hours * powerW * 0.043));
      }
      const otherMs = hour(from + delay);
      const other = billFor(
        HUBEI_RATES,
        ZONE,
        steadyCurve(otherMs, otherMs + hours * HOUR_MS, Math.round(hours * powerW)),
      );
      expect(shiftedFen).toBeLessThanOrEqual(other.amountFen + 4);
    }),
    { seed: 1, numRuns: 200 },
  );
});
