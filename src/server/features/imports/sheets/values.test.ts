import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csvLine } from '../../../../contract/kernel/csv';
import { readCode } from './cells';
import { dateReader, instantOf } from './dates';
import { readDelimited } from './delimited';
import { ENERGY, POWER, quantityReader } from './numbers';

const instant = (cell, zone = 'Asia/Shanghai') => new Date(instantOf(dateReader([cell])(cell), zone)).toISOString();

test.each([
  '2026-03-18',
  '2026/3/18',
  '2026.03.18',
  '2026年3月18日',
  '2026年03月18号 星期三',
  '２０２６－０３－１８',
  '20260318',
  '18/03/2026',
  '3/18/2026',
  '3/18/26',
  '18.03.2026',
  '18-Mar-26',
  '18 March 2026',
  'Wednesday, March 18th, 2026',
  '46099',
  '2026-03-18 00:00:00',
])('%s is 18 March', (cell) => {
  expect(dateReader([cell])(cell).day).toBe('2026-03-18');
});

test.each([
  '2026-03-18 19:30',
  '2026/3/18 19:30:00',
  '2026-03-18T11:30:00.000Z',
  '2026-03-18T12:30:00+01:00',
  '2026-03-18 06:30:00 -0500',
  '18.03.2026 19.30',
  '3/18/2026 7:30 PM',
  '2026/3/18 下午7:30',
  '2026年3月18日19时30分',
  '20260318193000',
  '46099,8125',
  '1773833400',
  '1773833400000',
])('%s is half past seven in the evening in China', (cell) => {
  expect(instant(cell)).toBe('2026-03-18T11:30:00.000Z');
});

test('midnight, noon and the day the clocks change', () => {
  expect(instant('3/18/2026 12:05 AM', 'UTC')).toBe('2026-03-18T00:05:00.000Z');
  expect(instant('3/18/2026 12:05 PM', 'UTC')).toBe('2026-03-18T12:05:00.000Z');
  expect(instant('2026-03-18 24:00', 'UTC')).toBe('2026-03-19T00:00:00.000Z');
  expect(instant('31.03.2019 12:00', 'Europe/Oslo')).toBe('2019-03-31T10:00:00.000Z');
});

test.each(['2026-02-30', '31/31/2026', '2026-03-18 25:00', '1899-12-30', '3月18日', '2026-03', '7', 'soon'])(
  '%s is no date',
  (cell) => expect(() => dateReader([cell])(cell)).toThrow('not a real date'),
);

test('day and month are told apart by the rest of the file, or by the user, and never guessed', () => {
  const read = (others, order?) => dateReader(['03/04/2026', ...others], order)('03/04/2026').day;
  expect(() => read([])).toThrow('it may be 2026-04-03 or 2026-03-04');
  expect(() => read(['2026-03-18', '18.03.2026'])).toThrow('ambiguous');
  expect(() => read(['18/03/2026', '03/18/2026'])).toThrow('ambiguous');
  expect(read(['18/03/2026'])).toBe('2026-04-03');
  expect(read(['3/18/2026'])).toBe('2026-03-04');
  expect(read([], 'mdy')).toBe('2026-03-04');
  expect(dateReader(['03.04.2026'])('03.04.2026').day).toBe('2026-04-03');
  expect(dateReader([])('04/04/2026').day).toBe('2026-04-04');
  expect(() => dateReader([])('18/03/26')).toThrow('ambiguous');
});

test.each(['3.5', '3,5', '3.5kW', '3.5 KW', '３．５ｋＷ', '3.5千瓦', '3500W', '3,500 W', '3.500', '3.5E+00'])(
  '%s is 3.5 kW',
  (cell) => expect(quantityReader(POWER, { header: '额定功率(kW)', cells: [cell] })(cell)).toBe(3500),
);

test('a unit comes from the cell, or else the header', () => {
  const read = (header, cell) => quantityReader(ENERGY, { header, cells: [cell] })(cell);
  expect(['电量', 'El_kWh', 'Energy (K Wh)', '电量(度)'].map((header) => read(header, '17'))).toEqual(
    Array(4).fill(17_000),
  );
  expect(['Energy (Wh)', 'energyWh', '电量Wh', '电量/wh'].map((header) => read(header, '17'))).toEqual(
    Array(4).fill(17),
  );
  expect(read('Energy (Wh)', '1.0005 kWh')).toBe(1001);
  for (const cell of ['-1', 'about 7', '7 kW', 'Infinity', '1,2,3'])
    expect(() => read('电量', cell)).toThrow('Must be');
});

test('a mark before three digits is settled by its column, and refused when nothing settles it', () => {
  const read = (others, mark?) => quantityReader(ENERGY, { header: 'Wh', cells: ['7,125', ...others] }, mark)('7,125');
  expect(() => read([])).toThrow('decimal');
  expect([read(['12.5']), read(['12,5']), read([], 'point')]).toEqual([7125, 7, 7125]);
});

test('a code survives a spreadsheet, unless digits were lost', () => {
  const whole = ['32010200000001', '32010200000001.0', '32,010,200,000,001', '3.2010200000001E+13'];
  expect(whole.map(readCode)).toEqual(Array(4).fill('32010200000001'));
  expect(['0012', '3201E5', 'ＨＰ１', '10.100.200.123'].map(readCode)).toEqual([
    '0012',
    '3201E5',
    'HP1',
    '10.100.200.123',
  ]);
  for (const cell of ['3.2E+13', '3,20102E+13', '3.2010200000000E+13'])
    expect(() => readCode(cell)).toThrow('scientific');
});

test('what an export writes, an import reads back', () => {
  const cell = fc.stringMatching(/^[=+@0-9a-z桩-][0-9a-z,;"桩=-]{0,12}$/).filter((text) => !/^=".*"$/.test(text));
  const roundTrip = fc.property(fc.array(cell, { minLength: 3, maxLength: 3 }), (cells) => {
    expect(readDelimited(csvLine(['a', 'b', 'c']) + csvLine(cells), () => 0).rows[1]).toEqual(cells);
  });
  fc.assert(roundTrip, { seed: 1 });
});
