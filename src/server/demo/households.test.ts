import { areaList } from '@vant/area-data';
import { expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../calendar/business-time';
import { CardTag, Phone, PileCode, Plate, Vin, vinCheckDigit } from '../../contract/kernel/formats';
import { drawAfter } from '../../simulator/visit';
import { entriesBetween } from './diary';
import { inventHouseholds } from './households';

const households = inventHouseholds();

test('the invented records are the same each time, and would pass the forms', () => {
  expect(inventHouseholds()).toEqual(households);
  for (const { code, owner, car, tag, regionCode } of households) {
    expect([PileCode.parse(code), Phone.parse(owner.phone), Plate.parse(car.plate)]).toEqual([
      code,
      owner.phone,
      car.plate,
    ]);
    expect(Vin.parse(car.vin)[8]).toBe(vinCheckDigit(car.vin));
    expect(CardTag.optional().parse(tag)).toBe(tag);
    expect(areaList.county_list[regionCode]).toBeDefined();
  }
  expect(new Set(households.map(({ regionCode }) => regionCode.slice(0, 2))).size).toBeGreaterThan(12);
});

test('there are charges to watch at every hour of a week', () => {
  const fromMs = Date.parse('2026-04-06T00:00:00+08:00');
  const entries = households
    .filter(({ trouble }) => !trouble)
    .flatMap((household) => entriesBetween(household, 'Asia/Shanghai', fromMs - DAY_MS, fromMs + 7 * DAY_MS));
  const drawing = Array.from({ length: 7 * 24 }, (_, hour) => {
    const nowMs = fromMs + hour * HOUR_MS;
    return entries.filter(({ atMs, visit }) => nowMs < atMs + visit.stayMs && drawAfter(visit, nowMs - atMs).powerW)
      .length;
  });
  expect(Math.min(...drawing)).toBeGreaterThanOrEqual(3);
});
