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
const RESTARTED = ['meterRestarted'];
const BEFORE_REBOOT = [
  [10, 1200],
  [20, 2400],
  [30, 3500],
];
const lifted = (wh, readings) => readings.map(([minute, value]) => [minute, value + wh]);
const lostStop = (charge) => ({ ...charge, hasLostStop: true });
const rebooted = (charge) => ({ ...charge, hasRebooted: true });
const elsewhere = (charge) => ({
  ...charge,
  readings: charge.readings.map((each) => ({ ...each, isElsewhere: true })),
});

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
  ['a power reading, and no energy or stop', lostStop(hour(1000, [[30, null, 7000]])), [0], ['powerContradicts']],
  ['no stop reading and nothing to stand in', hour(5000, [], 0), [0], ['energyUnknown']],
  ['no stop reading, and a last one just after it', hour(1000, [[60.1, 8000]], null), [0, 7000], NO_STOP],

  ['a spike that is the only reading', hour(1000, [[10, 7000]], 8000), [0, 7000], DROPPED],
  ['a spike as the last reading', lostStop(hour(1000, [[10, 2000], [20, 3000], [30, 4e9]])), [0, 1000, 2000], DROPPED],
  ['a spike on an idle meter', lostStop(hour(1000, [[10, 1000], [20, 1000], [30, 4e9]])), [0, 0, 0], DROPPED],
  ['a spike past the stop', hour(0, [[20, 2000], [40, 4000], [55, 6900]], 6050), [0, 2000, 4000, 6050], DROPPED],
  ['a spike as the first reading', hour(0, [[10, 2200], [20, 1000], [30, 1500]], 3000), [0, 1000, 1500, 3000], DROPPED],
  ['a dip as the last reading', lostStop(hour(0, [...BEFORE_REBOOT, [40, 600]])), [0, 1200, 2400, 3500], DROPPED],
  ['a dip after a boot', rebooted(hour(9e6, [[10, 9_001_000], [20, 5], [30, 9_003_000]], 9_007_000)), [0, 1000, 3000, 7000], DROPPED],
  ['a register that stands still', hour(1000, [[20, 1000], [50, 1000], [59, 1000]], 8000), [0, 0, 7000], DROPPED],

  ['a restart', hour(0, [...BEFORE_REBOOT, [40, 600], [50, 1300]], 2000), [0, 1200, 2400, 3500, 4100, 4800, 5500], RESTARTED],
  ['a restart of a lifetime meter', hour(9e6, [...lifted(9e6, BEFORE_REBOOT), [40, 600]], 2000), [0, 1200, 2400, 3500, 4100, 5500], RESTARTED],
  ['a restart from the start reading', hour(9e6, lifted(9e6, [...BEFORE_REBOOT, [40, 600]]), 9_002_000), [0, 1200, 2400, 3500, 4100, 5500], RESTARTED],
  ['a restart that overtakes the old count', hour(0, [[5, 600], [10, 1200], [15, 300], [20, 900], [40, 3300]], 5700), [0, 600, 1200, 1500, 2100, 4500, 6900], RESTARTED],
  ['a restart after one reading', hour(0, [[30, 3500], [40, 600], [50, 1300]], 2000), [0, 3500, 4100, 4800, 5500], RESTARTED],
  ['a restart and no stop', lostStop(hour(0, [...BEFORE_REBOOT, [35, 0], [40, 600], [50, 1300]])), [0, 1200, 2400, 3500, 4100, 4800], RESTARTED],
  ['two restarts', hour(0, [[10, 1200], [20, 2400], [25, 500], [30, 1100], [35, 1700], [40, 400], [50, 1500]], 2500), [0, 1200, 2400, 2900, 3500, 4100, 4500, 5600, 6600], RESTARTED],
  ['a restart that only a boot and the stop show', rebooted(hour(9e6, [[30, 9_003_500]], 2000)), [0, 3500, 5500], RESTARTED],
  ['a restart of the readings alone', hour(9e6, [...BEFORE_REBOOT, [40, 600], [50, 1300]], 9_005_500), [0, 1200, 2400, 3500, 4100, 4800, 5500], []],
  ['a stop that repeats the start', hour(1000, [[30, 4500]], 1000), [0, 0], [...DROPPED, 'moreEnergyShown']],
  ['a stop that is older than the readings', hour(0, BEFORE_REBOOT, 1200), [0, 1200, 1200], [...DROPPED, 'moreEnergyShown']],
  ['a whole stop far below the readings', hour(0, BEFORE_REBOOT, 2000), [0, 1200, 2000], [...DROPPED, 'moreEnergyShown']],
  ['ends in kWh', hour(500, [[30, 503_500]], 507), [0, 7], ['moreEnergyShown']],
  ['readings in Wh that are labelled kWh', hour(5e5, [[30, 503_500_000]], 507_000), [0, 3500, 7000], []],
  ["a stop that is the charge's own total", hour(5e5, [[30, 503_500]], 7000), [0, 3500], [...NO_STOP, 'moreEnergyShown']],
  ['ends of zero on a lifetime meter', hour(0, [[15, 501_750], [45, 505_250]], 0), [0, 0], [...DROPPED, 'readingsUnusable']],
  ['a young meter that outruns its rating', { ...hour(1000, [[30, 3000]], 8000), ratedW: 7000 }, [0, 7000], DROPPED],
  ['readings of some other meter', hour(1000, lifted(5e5, BEFORE_REBOOT), 8000), [0, 7000], [...DROPPED, 'readingsUnusable']],

  ['a full car, and a stop that is cut to the Wh', hour(1000, [[40, 8000.4], [50, 8000.4]], 8000), [0, 7000, 7000, 7000], []],
  ['readings cut to tenths of a kWh', hour(1234, [[0.2, 1200], [30, 3200]], 8234), [0, 0, 1966, 7000], []],
  ['readings in kWh with no unit', hour(1000, [[30, 3]], 8000), [0, 2000, 7000], []],
  ['the total once for each phase', hour(9e6, [[30, 3 * 9_002_000]], 9_007_000), [0, 2000, 7000], []],
  ['a register labelled otherwise', elsewhere(hour(1000, [[30, 3000]], 8000)), [0, 2000, 7000], []],
  ['the same, with no other ends', elsewhere(hour(null, [[0, 1000], [30, 3000], [60, 8000]], null)), [0, 0, 2000, 7000, 7000], []],
  ["the house's meter", elsewhere(hour(1000, lifted(5e5, BEFORE_REBOOT), 8000)), [0, 7000], []],
  ["the house's meter, and no stop", elsewhere(lostStop(hour(1000, lifted(5e5, BEFORE_REBOOT)))), [0], []],
])('%s', (_name, charge, curveWh, faults) => {
  const measured = measure(charge);
  expect(measured.curve.map(({ milliWh }) => milliWh / 1000)).toEqual(curveWh);
  expect(measured).toMatchObject({ energyWh: curveWh.at(-1), faults });
});

test('the difference is rounded half up, once', () => {
  expect([measure(hour(0.25, [], 100.75)).energyWh, measure(hour(0.25, [], 100.625)).energyWh]).toEqual([101, 100]);
});

/** From 19:00 a car takes `kw` for three hours, and stays until 07:00. */
function night({ kw = 11, ratedW = 7000, everyMinutes = 15, startWh = 0, isFromZero = false, stepWh = 1 }) {
  const gainedWh = (minute) => (Math.min(minute, 180) * kw * 1000) / 60;
  const minutes = Array.from({ length: Math.ceil(720 / everyMinutes) - 1 }, (_, n) => (n + 1) * everyMinutes);
  const shown = (minute) => Math.floor((gainedWh(minute) + (isFromZero ? 0 : startWh)) / stepWh) * stepWh;
  return {
    ratedW,
    start: point(150, startWh),
    stop: point(870, startWh + gainedWh(720)),
    readings: minutes.map((minute) => point(150 + minute, shown(minute))),
  };
}
const fenOf = ({ curve }) => billFor(HUBEI_RATES, 'Asia/Shanghai', curve).amountFen;
const METERS = [{ startWh: 0 }, { startWh: 1234 }, { startWh: 9_000_017 }, { startWh: 9_000_017, isFromZero: true }];

test.each([1, 15, 60, 180])('a pile that is rated too low is found out by readings every %i min', (everyMinutes) => {
  for (const meter of METERS) {
    const charge = night({ everyMinutes, ...meter });
    const measured = measure(charge);
    expect(measured, JSON.stringify(meter)).toMatchObject({ energyWh: 33_000, faults: ['aboveRating'] });
    expect(measured.figures.aboveRating).toEqual({ energyWh: 33_000, durationMs: 180 * MINUTE_MS, ratedW: 7000 });
    expect(measure({ ...charge, ratedW: 11_000 })).toMatchObject({ curve: expect.any(Array), faults: [] });
    if (everyMinutes < 180) expect(fenOf(measured)).toBe(2464);

    for (const count of [1, 2, 4, 1000]) {
      const readings = charge.readings.slice(0, Math.ceil((count * 60) / everyMinutes));
      const cut = measure(lostStop({ ...charge, stop: undefined, readings }));
      const energyWh = readings.at(-1).milliWh / 1000 - (meter.isFromZero ? 0 : meter.startWh);
      expect(cut, JSON.stringify([meter, count])).toMatchObject({ energyWh, faults: ['aboveRating'] });
    }
  }
});

test('a pile that is rated too low loses nothing to a missing start, or to a stop soon after the car is full', () => {
  const charge = night({ everyMinutes: 60 });
  expect(measure({ ...charge, start: point(150, null) }).faults).toEqual([...NO_START, 'aboveRating']);
  const brief = { ...charge, readings: [point(330, 33_000)], stop: point(335, 33_000) };
  expect(measure(brief)).toMatchObject({ energyWh: 33_000, faults: ['energyImpossible'] });
});

test.each([
  ['tenths of a kWh every 30 s', { everyMinutes: 0.5, stepWh: 100 }, 2],
  ['hundredths of a kWh every 3 s', { everyMinutes: 0.05, stepWh: 10 }, 1],
  ['whole kWh every minute', { everyMinutes: 1, stepWh: 1000 }, 20],
  ['a value that is read every quarter of an hour', { everyMinutes: 1, stepWh: 1750, startWh: 0 }, 0],
])('%s raise no flag', (_name, habit, slackFen) => {
  for (const meter of METERS) {
    const measured = measure(night({ kw: 7, ...meter, ...habit }));
    expect(measured, JSON.stringify(meter)).toMatchObject({ energyWh: 21_000, faults: [] });
    expect(Math.abs(fenOf(measured) - 1568)).toBeLessThanOrEqual(slackFen);
  }
});

test('one glitch among good readings changes no total, and puts nothing in doubt', () => {
  const glitches = fc.record({
    meter: fc.constantFrom(...METERS),
    everyMinutes: fc.constantFrom(5, 15, 30, 60),
    kw: fc.constantFrom(2, 4, 7),
    place: fc.nat(14),
    spoil: fc.oneof(
      fc.constantFrom(
        () => 0,
        () => 1,
        () => 4e9,
        (wh) => wh * 10,
        (wh) => Math.floor(wh / 10),
      ),
      fc.integer({ min: -9000, max: 9000 }).map((by) => (wh) => Math.max(wh + by, 0)),
    ),
  });
  const property = fc.property(glitches, ({ meter, place, spoil, ...habit }) => {
    const charge = night({ ...meter, ...habit });
    const reading = charge.readings[place % charge.readings.length];
    reading.milliWh = spoil(reading.milliWh / 1000) * 1000;
    const { energyWh, figures } = measure(charge);
    expect({ energyWh, figures }).toEqual({ energyWh: habit.kw * 3000, figures: {} });
  });
  fc.assert(property, { seed: 5, numRuns: 1500 });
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
    const { curve, energyWh, faults } = measure(hour(start, list, stop));
    for (const [i, { atMs, milliWh }] of curve.slice(1).entries()) {
      expect(atMs).toBeGreaterThanOrEqual(curve[i].atMs);
      expect(milliWh).toBeGreaterThanOrEqual(curve[i].milliWh);
    }
    const total = start !== null && typeof stop === 'number' ? stop - start : -1;
    if (total >= 0 && total <= 13_750 && !faults.includes('meterRestarted')) expect(energyWh).toBe(total);
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});
