import { expect, test } from 'vitest';
import { findIncidents } from './grouping';

const kind = (city, model, firmware = '1', simRange = null) => ({
  city,
  model,
  firmware: `${model} ${firmware}`,
  simRange,
  fleet: '',
});
const CITIES = Array.from({ length: 10 }, (_, n) => `city${n}`);
/** 30,000 piles: in each city 2,000 of model A, and 500 each of two versions of B. */
const CENSUS = CITIES.flatMap((city) => [
  { ...kind(city, 'A'), piles: 2000 },
  { ...kind(city, 'B', '1', 'sim1'), piles: 500 },
  { ...kind(city, 'B', '2', 'sim2'), piles: 500 },
]);
const failing = (count, traits, more) =>
  Array.from({ length: count }, () => ({ ...traits, cause: 'offline', atMs: 0, hasLasted: true, ...more }));
const everywhere = (share, which = () => true) =>
  CENSUS.filter(which).flatMap((row) => failing(row.piles * share, row));
const found = (failures, census = CENSUS) =>
  findIncidents(failures, census, 10).map(({ basis, shared, failures }) => [basis, shared, failures.length]);
const BACKGROUND = everywhere(0.002);

test('the piles that always drop here and there are no incident', () => {
  expect(found(BACKGROUND)).toEqual([]);
  expect(found(everywhere(0.02))).toEqual([]);
});

test('122 piles of one city are one, whatever else is dropping', () => {
  const cut = [...failing(82, kind('city3', 'A')), ...failing(40, kind('city3', 'B'))];
  expect(found([...cut, ...BACKGROUND])).toEqual([['city', 'city3', 128]]);
});

test('the narrowest thing in common is named', () => {
  expect(found(everywhere(0.1, ({ firmware }) => firmware === 'B 2'))).toEqual([['firmware', 'B 2', 500]]);
  expect(found(everywhere(0.1, ({ model }) => model === 'B'))).toEqual([['model', 'B', 1000]]);
  expect(found(everywhere(0.5))).toEqual([['fleet', '', 15_000]]);
  const batch = CITIES.map((city, n) => ({ ...kind(city, n % 2 ? 'A' : 'B', '1', 'sim9'), piles: 4 }));
  expect(
    found(
      batch.flatMap((row) => failing(4, row)),
      [...CENSUS, ...batch],
    ),
  ).toEqual([['simRange', 'sim9', 40]]);
});

test('two cities, or two causes, are two incidents', () => {
  const hot = failing(70, kind('city1', 'A'), { cause: 'overheating' });
  expect(found([...failing(900, kind('city1', 'A')), ...failing(200, kind('city2', 'A')), ...hot])).toEqual([
    ['city', 'city1', 900],
    ['city', 'city2', 200],
    ['city', 'city1', 70],
  ]);
});

test('too few piles, or piles that have only just dropped, are none', () => {
  const census = [{ ...kind('city1', 'A'), piles: 20 }];
  expect(found(failing(9, census[0]), census)).toEqual([]);
  expect(found(failing(20, census[0], { hasLasted: false }), census)).toEqual([]);
  expect(found(failing(20, census[0]), census)).toEqual([['city', 'city1', 20]]);
});
