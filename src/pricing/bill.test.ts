import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { HOUR_MS } from '../calendar/business-time';
import { billFor, spansBetween } from './bill';
import { scaledCurve, steadyCurve } from './curve';
import { HUBEI_RATES } from './hubei';
import { costFen, milliFenToPrice, priceToMilliFen } from './money';

const ZONE = 'Asia/Shanghai';
const china = (time) => Date.parse(`${time}+08:00`);
const steady = (rates, from, to, wh) => billFor(rates, ZONE, steadyCurve(china(from), china(to), wh));
const summary = ({ lines }) => lines.map((line) => [line.band, line.energyWh, line.electricityFen]);
const allDay = (price, serviceFee?) => [{ band: 'flat', from: '00:00', to: '24:00', price, serviceFee }];

describe('the Hubei example', () => {
  test('7 kW from 19:30 to 01:30 costs 25.59, with one line for both peak periods', () => {
    const bill = steady(HUBEI_RATES, '2026-03-18T19:30', '2026-03-19T01:30', 42_000);
    expect(summary(bill)).toEqual([
      ['sharp', 14_000, 1092],
      ['peak', 10_500, 714],
      ['valley', 17_500, 753],
    ]);
    expect(bill.amountFen).toBe(2559);
  });

  test('started at 23:00 it costs 18.06', () => {
    expect(steady(HUBEI_RATES, '2026-03-18T23:00', '2026-03-19T05:00', 42_000).amountFen).toBe(1806);
  });

  test('the running total is rounded half up at an edge', () => {
    expect(summary(steady(HUBEI_RATES, '2026-03-18T16:30', '2026-03-18T17:30', 7001))).toEqual([
      ['peak', 3500, 238],
      ['flat', 3501, 203],
    ]);
  });

  test('a charge of no length is priced at its instant', () => {
    expect(summary(steady(HUBEI_RATES, '2026-03-18T20:00', '2026-03-18T20:00', 1000))).toEqual([['sharp', 1000, 78]]);
  });
});

test('electricity and service are each rounded once', () => {
  const bill = steady({ periods: allDay('0.005', '0.005'), seasons: [] }, '2026-03-18T10:00', '2026-03-20T10:00', 1000);
  expect(bill).toMatchObject({ amountFen: 2, lines: [{ electricityFen: 1, serviceFen: 1 }] });
});

test('a season may start mid-month and cross New Year, and gives its band a second line', () => {
  const rates = {
    periods: allDay('0.5'),
    seasons: [{ name: 'winter', from: '12-15', to: '01-10', periods: allDay('0.7') }],
  };
  expect(summary(steady(rates, '2026-12-14T23:00', '2026-12-15T01:00', 2000))).toEqual([
    ['flat', 1000, 50],
    ['flat', 1000, 70],
  ]);
  expect(steady(rates, '2026-12-31T23:00', '2027-01-01T01:00', 2000).amountFen).toBe(140);
  expect(steady(rates, '2027-01-10T23:00', '2027-01-11T01:00', 2000).amountFen).toBe(120);
});

test.each([
  ['2026-03-28T23:00+01:00', 7],
  ['2026-10-24T23:00+02:00', 9],
])('where clocks change, the valley from %s lasts %i hours', (from, hours) => {
  const [valley] = spansBetween(HUBEI_RATES, 'Europe/Oslo', Date.parse(from), Date.parse(from) + 12 * HOUR_MS);
  expect((valley.toMs - valley.fromMs) / HOUR_MS).toBe(hours);
});

test('prices never pass through a float', () => {
  expect(['0.43', '1', '0.12345', '12.5'].map(priceToMilliFen)).toEqual([43_000, 100_000, 12_345, 1_250_000]);
  expect([43_000, 0, 12_340, 1_250_000].map(milliFenToPrice)).toEqual(['0.43', '0.00', '0.1234', '12.50']);
  expect(costFen(17_500, 43_000)).toBe(753);
});

describe('for any charge', () => {
  const steps = fc.array(fc.tuple(fc.nat(20 * HOUR_MS), fc.nat(30_000_000)), { minLength: 1, maxLength: 12 });
  const curves = fc.tuple(fc.nat(400 * 24 * HOUR_MS), steps).map(([offset, gains]) => {
    const curve = [{ atMs: china('2026-01-01T00:00') + offset, milliWh: 0 }];
    for (const [ms, milliWh] of gains)
      curve.push({ atMs: curve.at(-1).atMs + ms, milliWh: curve.at(-1).milliWh + milliWh });
    return curve;
  });
  const totalWh = ({ lines }) => lines.reduce((sum, line) => sum + line.energyWh, 0);

  test('band energies add up to the meter, and lines to the amount', () => {
    const property = fc.property(curves, fc.constantFrom(ZONE, 'Europe/Oslo', 'Asia/Kathmandu'), (curve, zone) => {
      const bill = billFor(HUBEI_RATES, zone, curve);
      expect(totalWh(bill)).toBe(Math.floor((curve.at(-1).milliWh + 500) / 1000));
      expect(bill.lines.reduce((sum, line) => sum + line.electricityFen, 0)).toBe(bill.amountFen);
      expect(new Set(bill.lines.map(({ band }) => band)).size).toBe(bill.lines.length);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('a curve scaled to a settled energy bills exactly that energy', () => {
    const property = fc.property(curves, fc.nat(200_000), (curve, wh) => {
      fc.pre(curve.at(-1).milliWh > 0);
      expect(totalWh(billFor(HUBEI_RATES, ZONE, scaledCurve(curve, wh)))).toBe(wh);
    });
    fc.assert(property, { seed: 2 });
  });
});
