import { expect, test } from 'vitest';
import { addDays, dayOf, instantAt, parseInstant } from './business-time';

const ZONE = 'Asia/Shanghai';

test.each([
  ['2026-03-18T08:30:00Z', '2026-03-18T08:30:00.000Z'],
  ['2026-03-18T08:30:00.1234567z', '2026-03-18T08:30:00.123Z'],
  ['2026-03-18T16:30:00+08:00', '2026-03-18T08:30:00.000Z'],
  ['2026-03-18T03:00:00-0530', '2026-03-18T08:30:00.000Z'],
  ['2026-03-18T16:30:00', '2026-03-18T08:30:00.000Z'],
  ['2026/3/18 16:30', '2026-03-18T08:30:00.000Z'],
  ['2026-03-17T24:00:00Z', '2026-03-18T00:00:00.000Z'],
])('%s is %s', (text, iso) => {
  expect(new Date(parseInstant(text, ZONE)).toISOString()).toBe(iso);
});

test.each(['', 'yesterday', '2026-02-30T00:00:00Z', '0000-00-00T00:00:00Z', '2026-03-18T25:00:00Z', '2026-03-18'])(
  '"%s" is no time',
  (text) => expect(parseInstant(text, ZONE)).toBeUndefined(),
);

test("days are the business zone's, not the machine's", () => {
  const midnight = instantAt('2026-03-18', 0, ZONE);
  expect(midnight).toBe(Date.parse('2026-03-17T16:00Z'));
  expect([dayOf(midnight - 1, ZONE), dayOf(midnight, ZONE)]).toEqual(['2026-03-17', '2026-03-18']);
  expect(addDays('2028-03-01', -1)).toBe('2028-02-29');
});
