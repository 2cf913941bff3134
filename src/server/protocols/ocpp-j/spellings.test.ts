import { expect, test } from 'vitest';
import { parseInstant } from '../../../calendar/business-time';
import { fieldsOf } from './fields';

const read = (value) => fieldsOf({ value }, { parseTime: (text) => parseInstant(text, 'Asia/Shanghai'), note() {} });

// biome-ignore format: a table
test.each([
  [' 3000.5 ', false], ['3 000.5', false], ['3\u00a0000,5', false], ['3,000.5', false], ['3.000,5', false], ["3'000.5", false],
  ['3000,5', false], ['３０００．５', false], ['+ 3000.5Wh', false], ['3.0005 kWh', false], ['3,0005', true], ['3000.5 Wh', true],
])('%s is 3000.5 Wh', (text, isKilo) => {
  expect(read(text).scaled('value', isKilo ? 6 : 3, 'string', isKilo)).toBe(3_000_500);
});

test('three digits after a comma are thousands of Wh, and thousandths of a kWh', () => {
  expect([read('3,005').scaled('value', 0, 'string'), read('3,005').scaled('value', 3, 'string', true)]).toEqual([
    3005, 3005,
  ]);
});

test.each(['1 2', '1,2,3', 'Wh', '3 A', '0x10', '--1'])('%s is no number', (text) => {
  expect(read(text).scaled('value', 0, 'string')).toBeNull();
});

// biome-ignore format: a table
test.each([
  1773833400, '1773833400000', '1773833400.0', '20260318T113000Z', '20260318193000', '2026.03.18 19:30', '2026年3月18日 19:30:00',
  '2026-03-18  19:30:00', '2026-03-18T19:30:00+8', '2026-03-18 19:30:00 GMT+8:00', '2026-03-18T11:30:00:000Z', '2026-03-18T11:30:00Z+00:00',
  '2026-03-18T19:30:00+08:00[Asia/Shanghai]', 'Wed, 18 Mar 2026 11:30:00 GMT', '2026-03-18 19:30:00 CST',
  'Wed Mar 18 2026 11:30:00 GMT+0000 (Coordinated Universal Time)',
])('%s is a time', (text) => {
  expect(read(text).instant('value')).toBe(Date.parse('2026-03-18T11:30Z'));
});

test.each(['soon', '12345', '20260230T113000Z', '03/04/2026 10:00'])('%s is no time', (text) => {
  expect(read(text).instant('value')).toBeNull();
});
