import { expect, test } from 'vitest';
import { describeChanges } from '../contract/tariffs/rate-changes';
import { sameRates } from './compare-rates';
import { HUBEI_RATES } from './hubei';
import { mergeRates } from './merge-rates';
import { coverageFaults } from './tariff';

const priced = (rates, band, terms) => ({
  ...rates,
  periods: rates.periods.map((period) => (period.band === band ? { ...period, ...terms } : period)),
});
const changes = (before, after) => describeChanges(before, after).map(({ en }) => en);
const merged = (base, winner, other) => changes(base, mergeRates(base, winner, other));
const summer = { name: 'Summer', from: '07-01', to: '08-31', periods: HUBEI_RATES.periods };

test("each edit's prices and fees are kept, and the winner's where both changed one", () => {
  const winner = priced(priced(HUBEI_RATES, 'valley', { price: '0.40' }), 'peak', { serviceFee: '0.1' });
  const other = priced(priced(HUBEI_RATES, 'valley', { price: '0.30' }), 'peak', { price: '0.70' });
  expect(merged(HUBEI_RATES, winner, other)).toEqual([
    'Valley 0.43 → 0.40',
    'Peak 0.68 → 0.70',
    'Peak service fee 0 → 0.1',
  ]);
});

test("hours that move into a band get that band's new price, whichever edit wins", () => {
  const [valley, flat, peak, sharp] = HUBEI_RATES.periods;
  const longer = { ...HUBEI_RATES, periods: [{ ...valley, from: '22:00' }, flat, peak, sharp] };
  const cheaper = priced(HUBEI_RATES, 'valley', { price: '0.40' });
  for (const { periods } of [mergeRates(HUBEI_RATES, longer, cheaper), mergeRates(HUBEI_RATES, cheaper, longer)])
    expect(periods).toEqual([{ ...valley, from: '22:00', price: '0.40' }, flat, peak, sharp]);
  expect(changes(HUBEI_RATES, longer)).toEqual(['22:00-23:00 Peak 0.68 → Valley 0.43']);
});

test('a band with several prices changes only in the hours that were edited', () => {
  const late = { ...HUBEI_RATES, periods: HUBEI_RATES.periods.with(4, { ...HUBEI_RATES.periods[4], price: '0.6' }) };
  expect(merged(HUBEI_RATES, late, priced(HUBEI_RATES, 'flat', { price: '0.5' }))).toEqual([
    'Flat 0.58 → 0.5',
    'Peak 22:00-23:00 0.68 → 0.6',
  ]);
});

test('seasons are renamed, repriced, added and removed apart, and never come to overlap', () => {
  const base = { ...HUBEI_RATES, seasons: [summer] };
  const having = (...seasons) => ({ ...base, seasons });
  const dearer = having(priced(summer, 'sharp', { price: '0.9' }));
  const autumn = { ...summer, name: 'Autumn', from: '09-01', to: '10-31' };
  expect(merged(base, having({ ...summer, name: 'Hot' }), dearer)).toEqual([
    'Summer (07-01 – 08-31) → Hot (07-01 – 08-31)',
    'Hot: Sharp 0.78 → 0.9',
  ]);
  expect(mergeRates(base, having(summer, autumn), having()).seasons).toEqual([autumn]);
  const longer = having({ ...dearer.seasons[0], to: '09-15' });
  expect(mergeRates(base, having(summer, autumn), longer).seasons).toEqual([dearer.seasons[0], autumn]);
  expect(mergeRates(base, longer, having(summer, autumn)).seasons).toEqual(longer.seasons);
});

test('tiers are carried along, and merge step by step', () => {
  const tiered = (aboveKwh, extra) => ({ ...HUBEI_RATES, tiers: { cycle: 'year', steps: [{ aboveKwh, extra }] } });
  expect(merged(HUBEI_RATES, priced(HUBEI_RATES, 'flat', { price: '0.5' }), tiered(2760, '0.05'))).toEqual([
    'Flat 0.58 → 0.5',
    'Tiers: none → yearly > 2760 kWh +0.05',
  ]);
  const both = mergeRates(tiered(2760, '0.05'), tiered(3000, '0.050'), tiered(2760, '0.06'));
  expect(sameRates(both, tiered(3000, '0.06'))).toBe(true);
});

test('days with any edges merge into one that is covered exactly once', () => {
  const day = (from, to, band) => ({
    periods: [
      { band, from, to, price: '0.3' },
      { band: 'flat', from: to, to: from, price: '0.6' },
    ],
    seasons: [],
  });
  const days = [
    HUBEI_RATES,
    day('00:00', '08:00', 'valley'),
    day('21:30', '06:15', 'deepValley'),
    day('12:00', '24:00', 'peak'),
  ];
  for (const base of days)
    for (const winner of days)
      for (const other of days) expect(coverageFaults(mergeRates(base, winner, other).periods)).toEqual([]);
});
