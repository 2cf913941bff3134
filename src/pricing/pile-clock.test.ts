import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../calendar/business-time';
import { chargeTimes } from './pile-clock';

const NOW = Date.parse('2026-03-18T12:00Z');
const stamp = (reportedAtMs, arrivedAtMs = NOW) => ({ reportedAtMs, arrivedAtMs });
const FAR = NOW + 900 * DAY_MS;

// biome-ignore format: a table
test.each([
  ['a year late', stamp(NOW - 365 * DAY_MS), stamp(NOW - 364 * DAY_MS), [-365 * DAY_MS, -364 * DAY_MS], false],
  ['ten minutes ahead', stamp(NOW), stamp(NOW + 10 * MINUTE_MS), [0, 10 * MINUTE_MS], false],
  ['a stop further ahead', stamp(NOW - HOUR_MS), stamp(NOW + 11 * MINUTE_MS), [-HOUR_MS, 0], true],
  ['a start in 1970', stamp(9000, NOW - HOUR_MS), stamp(NOW), [-HOUR_MS, 0], true],
  ['no time at all', stamp(null, NOW - HOUR_MS), stamp(null), [-HOUR_MS, 0], true],
  ['both in 1970, from a backlog', stamp(0), stamp(2 * HOUR_MS), [-2 * HOUR_MS, 0], true],
  ['both ahead, and the stop delayed', stamp(FAR, NOW - DAY_MS), stamp(FAR + HOUR_MS), [-DAY_MS, HOUR_MS - DAY_MS], true],
  ['wrong in two directions', stamp(0, NOW - HOUR_MS), stamp(FAR), [-HOUR_MS, 0], true],
  ['a stop before its start', stamp(NOW - HOUR_MS), stamp(NOW - 2 * HOUR_MS), [-HOUR_MS, -HOUR_MS], true],
])('%s', (_name, start, stop, [startMs, endMs], corrected) => {
  expect(chargeTimes(start, stop)).toMatchObject({ startMs: NOW + startMs, endMs: NOW + endMs, corrected });
});

test('readings on the wrong clock move with the ends', () => {
  expect(chargeTimes(stamp(0), stamp(2 * HOUR_MS)).timeOf(stamp(HOUR_MS))).toBe(NOW - HOUR_MS);
});
