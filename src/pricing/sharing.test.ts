import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addMonths, lastDayOfTerm } from '../calendar/months';
import { billFor } from './bill';
import { extraCableFen } from './cable';
import { steadyCurve } from './curve';
import { HUBEI_RATES } from './hubei';
import { guestBill, isWithinHours } from './sharing';

const ZONE = 'Asia/Shanghai';
const ms = (local) => Date.parse(`${local}+08:00`);

test("a guest's bill always balances to the fen, and never leaves the owner short of the electricity", () => {
  const whole = (max) => fc.integer({ min: 0, max });
  const property = fc.property(
    whole(200_000),
    whole(86_400),
    whole(300_000),
    whole(10_000),
    (energyWh, second, fee, share) => {
      const fromMs = ms('2026-03-02T00:00') + second * 1000;
      const own = billFor(HUBEI_RATES, ZONE, steadyCurve(fromMs, fromMs + 30_000_000, energyWh));
      const bill = guestBill(own, { shareMilliFen: fee, platformBasisPoints: share });
      expect(bill.ownerFen + bill.platformFen).toBe(bill.amountFen);
      expect(bill.lines.reduce((sum, line) => sum + line.electricityFen + line.serviceFen, 0)).toBe(bill.amountFen);
      expect(bill.ownerFen).toBeGreaterThanOrEqual(own.amountFen);
    },
  );
  fc.assert(property, { seed: 7 });
});

test("the platform takes nothing of a tariff's own service fee", () => {
  const rates = {
    seasons: [],
    periods: [{ band: 'flat', from: '00:00', to: '00:00', price: '0.58', serviceFee: '0.10' }],
  };
  const own = billFor(rates, ZONE, steadyCurve(0, 3_600_000, 20_000));
  const bill = guestBill(own, { shareMilliFen: 40_000, platformBasisPoints: 1000 });
  expect(bill).toMatchObject({ amountFen: 2160, ownerFen: 2080, platformFen: 80 });
});

// 6 March 2026 is a Friday.
test.each([
  ['09:00', '17:00', '2026-03-06T09:00', true],
  ['09:00', '17:00', '2026-03-06T17:00', false],
  ['09:00', '17:00', '2026-03-07T10:00', false],
  ['22:00', '06:00', '2026-03-07T05:59', true],
  ['22:00', '06:00', '2026-03-06T05:59', false],
  ['00:00', '24:00', '2026-03-06T23:59', true],
  ['00:00', '00:00', '2026-03-07T00:00', false],
])('Fridays %s-%s, at %s: %s', (from, to, local, expected) => {
  expect(isWithinHours({ weekdays: [5], from, to }, ZONE, ms(local))).toBe(expected);
});

test('cable, terms and months are reckoned exactly', () => {
  expect([2500, 3000, 3010, 4200].map((cm) => extraCableFen(cm, 3000, 6000))).toEqual([0, 0, 600, 72_000]);
  expect([lastDayOfTerm('2026-03-18', 4), lastDayOfTerm('2024-02-29', 2)]).toEqual(['2030-03-17', '2026-02-28']);
  expect([addMonths('2026-12', 1), addMonths('2026-01', -1)]).toEqual(['2027-01', '2025-12']);
});
