import { expect, test } from 'vitest';
import { EVERY_DAY } from '../calendar/windows';
import { HUBEI_RATES } from '../pricing/hubei';
import { valleyWindows } from '../pricing/valley';
import { fingerprintOf, profileFor } from './profile';

const NIGHTS = [{ weekdays: EVERY_DAY, from: '23:00', to: '07:00' }];
const hoursOf = ({ steps }) => steps.map(({ afterSeconds, limitW }) => [afterSeconds / 3600, limitW]);
const made = (windows, at, zone = 'Asia/Shanghai') => profileFor(windows, null, zone, Date.parse(at));

test('valley hours are the valley bands, or else the lowest price', () => {
  expect(valleyWindows(HUBEI_RATES.periods)).toEqual(NIGHTS);
  const period = (band, from, price) => ({ band, from, to: '00:00', price });
  const opening = (...periods) => valleyWindows(periods).map(({ from }) => from);
  expect(
    opening(period('valley', '01:00', '0.4'), period('deepValley', '12:00', '0.2'), period('peak', '15:00', '1')),
  ).toEqual(['01:00', '12:00']);
  expect(opening(period('flat', '01:00', '0.5'), period('peak', '15:00', '1'))).toEqual(['01:00']);
  expect(opening(period('valley', '00:00', '0.5'))).toEqual([]);
});

test('the same hours every day make a daily profile from a past local midnight', () => {
  const profile = made(NIGHTS, '2026-03-18T12:00+08:00');
  expect(profile).toMatchObject({ repeats: 'daily', startMs: Date.parse('2026-03-17T00:00+08:00') });
  expect(hoursOf(profile)).toEqual([
    [0, null],
    [7, 0],
    [23, null],
  ]);
  expect(hoursOf(profileFor([{ weekdays: EVERY_DAY, from: '08:00', to: '08:00' }], 3500, 'UTC', 1e12))).toEqual([
    [0, 3500],
  ]);
});

test("a weekly profile starts on a Monday, merges overlaps and carries Sunday's night over", () => {
  const windows = [
    { weekdays: [6, 7], from: '22:00', to: '06:00' },
    { weekdays: [7], from: '00:00', to: '24:00' },
  ];
  const profile = made(windows, '2026-03-22T12:00+08:00');
  expect(profile).toMatchObject({ repeats: 'weekly', startMs: Date.parse('2026-03-09T00:00+08:00') });
  expect(hoursOf(profile)).toEqual([
    [0, null],
    [6, 0],
    [142, null],
  ]);
});

test('a profile is the same from day to day, until the clocks change', () => {
  const print = (at) => fingerprintOf(made(NIGHTS, at, 'Europe/Oslo'), 7000);
  expect(print('2026-03-29T00:59Z')).toBe(print('2026-01-05T12:00Z'));
  expect(print('2026-03-29T01:00Z')).not.toBe(print('2026-03-29T00:59Z'));
  expect(made(NIGHTS, '2026-03-29T01:00Z', 'Europe/Oslo').startMs).toBe(Date.parse('2026-03-28T00:00+02:00'));
});
