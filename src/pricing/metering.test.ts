import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MINUTE_MS } from '../calendar/business-time';
import { billFor } from './bill';
import { HUBEI_RATES } from './hubei';
import { measure } from './metering';

const ORIGIN = Date.parse('2026-03-18T16:30+08:00');
const point = (minute, wh, powerW = null) => ({
  atMs: ORIGIN + minute * MINUTE_MS,
  milliWh: wh === null ? null : wh * 1000,
  powerW,
});

/** An hour on an 11 kW pile. `stopWh` undefined leaves it open. */
const hour = (startWh, readings, stopWh?) => ({
  ratedW: 11_000,
  start: point(0, startWh),
  stop: stopWh === undefined ? undefined : point(60, stopWh),
  readings: readings.map((reading) => point(...reading)),
});

const DROPPED = ['readingsDropped'];
const NO_STOP = ['stopReadingUnusable'];
const NO_START = ['startReadingUnusable'];

// biome-ignore format: a table
test.each([
  ['plain readings', hour(1000, [[30, 3000]], 8000), [0, 2000, 7000], []],
  ['readings that echo the ends', hour(1000, [[0, 1000.4], [30, 3000], [60, 7999]], 8000), [0, 2000, 7000], []],
  ['readings outside the charge', hour(1000, [[-5, 900], [65, 8100]], 8000), [0, 7000], []],
  ['a spike', hour(1000, [[10, 7000], [20, 2500], [30, 3000]], 8000), [0, 1500, 2000, 7000], DROPPED],
  ['a dip on a young meter', hour(1000, [[15, 500], [30, 3000]], 8000), [0, 2000, 7000], DROPPED],
  ['several zeros', hour(9e6, [[10, 0], [20, 0], [25, 0], [30, 9_002_000]], 9_007_000), [0, 2000, 7000], DROPPED],
  ['a jump that would hide later readings', hour(0, [[20, 4500], [25, 2000], [30, 2500], [40, 4000]], 7000), [0, 2000, 2500, 4000, 7000], DROPPED],
  ['counting from zero', hour(3e6, [[30, 2000]], 3_007_000), [0, 2000, 7000], []],
  ['counting from zero on a young meter', hour(500, [[30, 3000], [60, 7000]], 7500), [0, 3000, 7000, 7000], []],
  ['counting from zero, still open', hour(3e6, [[15, 1000], [30, 2000]]), [0, 1000, 2000], []],
  ['no stop reading', hour(1000, [[30, 4500]], null), [0, 3500], NO_STOP],
  ['a stop below the start', hour(5000, [[30, 8500]], 0), [0, 3500], NO_STOP],
  ['a stop of zero, with readings from zero', hour(3e6, [[30, 2000]], 0), [0, 2000], NO_STOP],
  ['a start of zero on a lifetime meter', hour(0, [[1, 640_000], [30, 642_000]], 647_000), [0, 2000, 7000], NO_START],
  ['the same, still open', hour(0, [[1, 640_000], [30, 642_000]]), [0, 2000], NO_START],
  ['a start far above the rest', hour(4e9, [[1, 640_000]], 647_000), [0, 7000], NO_START],
  ['no start reading', hour(null, [[1, 640_000]], 647_000), [0, 7000], NO_START],
  ['no start reading and nothing to stand in', hour(null, [], 647_000), [0], ['energyUnknown']],
  ['exactly a quarter over the rating', hour(0, [], 13_750), [0, 13_750], []],
  ['one Wh more', hour(0, [], 13_751), [0, 13_751], ['energyImpossible']],
  ['an impossible stop after good readings', hour(0, [[30, 3000]], 910_000), [0, 910_000], ['energyImpossible']],
  ['an impossible total echoed at the stop', hour(0, [[60, 910_000]], 910_000), [0, 910_000], ['energyImpossible']],
  ['an impossible total all along', hour(0, [[30, 455_000], [59, 909_990]], 910_000), [0, 910_000], ['energyImpossible']],
  ['kWh labelled as Wh', hour(200, [[30, 203, 7000]], 207), [0, 3, 7], ['powerContradicts']],
  ['kW labelled as W', hour(0, [[30, 3500, 7]], 7000), [0, 3500, 7000], ['powerContradicts']],
  ['a car that is full by the first reading', hour(0, [[30, 2000, 0]], 2000), [0, 2000, 2000], []],
])('%s', (_name, charge, curveWh, faults) => {
  const measured = measure(charge);
  expect(measured.curve.map(({ milliWh }) => milliWh / 1000)).toEqual(curveWh);
  expect(measured).toMatchObject({ energyWh: curveWh.at(-1), faults });
});

test('the difference is rounded half up, once', () => {
  expect([measure(hour(0.25, [], 100.75)).energyWh, measure(hour(0.25, [], 100.625)).energyWh]).toEqual([101, 100]);
});

const meterValue = fc.oneof(fc.integer({ min: 0, max: 16_000 }), fc.constantFrom(0, null, 5e6));
const readings = fc.array(fc.tuple(fc.integer({ min: -5, max: 65 }), meterValue, fc.constantFrom(null, 0, 7000)), {
  maxLength: 25,
});
const charges = fc.tuple(meterValue, readings, fc.option(meterValue, { nil: undefined }));

test('repeating or reordering readings changes no bill', () => {
  const outcome = (charge) => {
    const { curve, faults } = measure(charge);
    return { faults, ...billFor(HUBEI_RATES, 'Asia/Shanghai', curve) };
  };
  const shuffled = charges.chain(([start, list, stop]) => {
    const twice = [...list, ...list.slice(0, 10)];
    return fc.tuple(fc.constant([start, list, stop]), fc.shuffledSubarray(twice, { minLength: twice.length }));
  });
  const property = fc.property(shuffled, ([[start, list, stop], again]) => {
    expect(outcome(hour(start, again, stop))).toEqual(outcome(hour(start, list, stop)));
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});

test('whatever the readings, the curve never falls, and possible ends give the total', () => {
  const property = fc.property(charges, ([start, list, stop]) => {
    const { curve, energyWh } = measure(hour(start, list, stop));
    for (const [i, { atMs, milliWh }] of curve.slice(1).entries()) {
      expect(atMs).toBeGreaterThanOrEqual(curve[i].atMs);
      expect(milliWh).toBeGreaterThanOrEqual(curve[i].milliWh);
    }
    const total = start !== null && typeof stop === 'number' ? stop - start : -1;
    if (total >= 0 && total <= 13_750) expect(energyWh).toBe(total);
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});
