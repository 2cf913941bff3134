import { expect, test } from 'vitest';
import { EVERY_DAY } from '../calendar/windows';
import { overrunWh } from './overrun';
import { profileFor } from './profile';

const EVENING = Date.parse('2026-03-18T19:00+08:00');
const valley = (limitW) =>
  profileFor([{ weekdays: EVERY_DAY, from: '23:00', to: '07:00' }], limitW, 'Asia/Shanghai', EVENING + 5 * 864e5);

// biome-ignore format: a table
test.each([
  ['waits for its hours', null, [[0, 0], [4, 0], [5, 7], [12, 21]], false],
  ['has no readings, and room in its hours', null, [[0, 0], [12, 21]], false],
  ['begins five minutes early', null, [[0, 0], [3.92, 0], [4, 0.56], [5, 7.56]], false],
  ['keeps to its limit', 3500, [[4, 0], [5, 3.7], [6, 7.4]], false],
  ['charges at once', null, [[0, 0], [1, 7], [12, 21]], true],
  ['has no readings, and ends before its hours', null, [[0, 0], [3, 21]], true],
  ['ignores its limit', 3500, [[4, 0], [5, 7], [12, 7]], true],
  ['charged before it had the schedule', null, [[-2, 0], [0, 14], [1, 14]], false],
])('a pile that %s', (_name, limitW, points, isOver) => {
  const curve = points.map(([hours, kwh]) => ({ atMs: EVENING + hours * 3_600_000, milliWh: kwh * 1e6 }));
  expect(overrunWh(valley(limitW), 7000, curve, EVENING) >= 500).toBe(isOver);
});
