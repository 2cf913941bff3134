import { expect, test } from 'vitest';
import { billOfParts, feesOf } from './bill';
import { guestBill, refundedBill } from './sharing';
import { meaningOfTiers, withSurcharge } from './tiers';

const billOf = (kwhByBand) =>
  billOfParts(
    Object.entries(kwhByBand).map(([band, kwh]) => ({
      band,
      energyWh: kwh * 1000,
      priceMilliFen: band === 'peak' ? 55_830 : 35_830,
      serviceMilliFen: 0,
    })),
  );
const steps = (second, third) => [
  { aboveKwh: second, extra: '0.05' },
  { aboveKwh: third, extra: '0.30' },
];
const surcharges = ({ lines }) =>
  lines.filter(({ tier }) => tier).map((line) => [line.tier, line.band, line.tierWh, line.electricityFen]);

const JIANGSU = { cycle: 'year', steps: steps(2760, 4800) };
const GUANGDONG = {
  cycle: 'month',
  steps: steps(200, 400),
  seasons: [{ months: [5, 6, 7, 8, 9, 10], steps: steps(260, 600) }],
};
const SHANGHAI = {
  cycle: 'year',
  steps: [
    { aboveKwh: 3120, extra: '0.06', extraByBand: { valley: '0.03' } },
    { aboveKwh: 4800, extra: '0.36', extraByBand: { valley: '0.18' } },
  ],
};

test("Jiangsu's year comes to 2,353.50, and the lines still add up to the meter", () => {
  const { amountFen, lines } = withSurcharge(billOf({ peak: 2000, valley: 3000 }), JIANGSU, '2026-01-01', 0);
  expect([amountFen, lines.reduce((sum, line) => sum + line.energyWh, 0)]).toEqual([235_350, 5_000_000]);
});

test('usage up to a threshold is free of it', () => {
  expect(surcharges(withSurcharge(billOf({ peak: 60 }), JIANGSU, '2026-01-01', 2_700_000))).toEqual([]);
  expect(surcharges(withSurcharge(billOf({}), JIANGSU, '2026-01-01', 9_000_000))).toEqual([]);
});

test("a tier's bands are rounded once where their surcharge is the same", () => {
  const { lines } = withSurcharge(billOf({ sharp: 14, peak: 10.5, valley: 17.5 }), JIANGSU, '2026-01-01', 3_000_000);
  expect(feesOf(lines).surchargeFen).toBe(210);
});

test("Shanghai's surcharges go by band, with the same mix on both sides of a threshold", () => {
  expect(surcharges(withSurcharge(billOf({ peak: 10, valley: 30 }), SHANGHAI, '2026-11-01', 4_780_000))).toEqual([
    [2, 'peak', 5000, 30],
    [2, 'valley', 15_000, 45],
    [3, 'peak', 5000, 180],
    [3, 'valley', 15_000, 270],
  ]);
});

test("Guangdong's thresholds go by the month", () => {
  const on = (day) => feesOf(withSurcharge(billOf({ peak: 500 }), GUANGDONG, day, 0).lines).surchargeFen;
  expect(['2026-04-30', '2026-05-01', '2026-10-31', '2026-11-01'].map(on)).toEqual([4000, 1200, 1200, 4000]);
});

test("a guest's surcharge goes to the host, bears no fee, and is refunded with the rest", () => {
  const tiered = withSurcharge(billOf({ peak: 10 }), JIANGSU, '2026-01-01', 5_000_000);
  const bill = guestBill(tiered, { shareMilliFen: 40_000, platformBasisPoints: 1000 });
  expect(bill).toMatchObject({ amountFen: 558 + 300 + 400, platformFen: 40, ownerFen: 558 + 300 + 360 });
  expect(feesOf(refundedBill(bill).lines)).toEqual({ serviceFen: 0, surchargeFen: 0 });
});

test('tiers that are only written differently mean the same', () => {
  const padded = {
    ...JIANGSU,
    seasons: [],
    steps: JIANGSU.steps.map((step) => ({ ...step, extra: `${step.extra}0` })),
  };
  expect(meaningOfTiers(padded)).toBe(meaningOfTiers(JIANGSU));
  expect(meaningOfTiers({ ...JIANGSU, cycle: 'month' })).not.toBe(meaningOfTiers(JIANGSU));
});
