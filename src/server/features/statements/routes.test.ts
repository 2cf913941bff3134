import { afterAll, expect, test } from 'vitest';
import { addMonths, monthOf } from '../../../calendar/months';
import { settleOrder } from '../../../contract/orders/orders';
import { editCard } from '../../../contract/owners/cards';
import { editCar } from '../../../contract/owners/cars';
import { editOwner } from '../../../contract/owners/owners';
import {
  closeMonth,
  getStatement,
  getStatementMonth,
  getStatementTotals,
  listStatements,
} from '../../../contract/statements/statements';
import { SYSTEM } from '../../kernel/actor';
import { addPile, dial } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';
import { beginClosing, freezeNextOwners } from './closing';

const server = await startTestServer();
afterAll(server.close);

const ZONE = 'Asia/Shanghai';
const thisMonth = monthOf(Date.now(), ZONE);
const year = addMonths(thisMonth, -4).slice(0, 4);
const [JANUARY, FEBRUARY, MARCH, APRIL] = ['01', '02', '03', '04'].map((month) => `${year}-${month}`);
const on = (time) => `${year}-${time}:00+08:00`;

const pile = await addPile(server);
const { ownerId } = pile;
const { id: carId } = await server.call(editCar, { ownerId, vin: 'LGXCE4CB0P0000001', plate: '鄂AD12345' });
await server.call(editCard, { id: pile.cardId, tag: pile.tag, ownerId, carId });
const link = await dial(server, pile);

/** The grand totals must be the sums of the list's rows. */
async function expectTotalsToAgree(month) {
  const { list } = await server.call(listStatements, { month, pageSize: 100 });
  const { month: _, summedAt: __, ...totals } = await server.call(getStatementTotals, { month });
  const sums = Object.keys(totals).map((figure) => [figure, list.reduce((sum, row) => sum + row[figure], 0)]);
  expect(totals).toEqual(Object.fromEntries(sums));
  return totals;
}

const statement = (month, more) => server.call(getStatement, { ownerId, month, ...more });

await link.charge(on('01-10T19:30'), on('01-11T01:30'), 42_000);
await link.charge(on('01-31T23:00'), on('02-01T05:00'), 30_000);
await link.stop(await link.start(on('01-15T10:00'), 0, { idTag: '' }), on('01-15T11:00'), 5000);
const inReview = await link.charge(on('01-20T10:00'), on('01-20T11:00'), 900_000);

test("a charge across the month's end counts once, and the car's statement adds up", async () => {
  expect(await statement(JANUARY)).toMatchObject({
    orderCount: 3,
    energyWh: 77_000,
    totalFen: 2559 + 1290 + 290,
    waitingCount: 1,
  });
  expect(await statement(FEBRUARY)).toMatchObject({ orderCount: 0, totalFen: 0, lines: [] });
  expect(await statement(JANUARY, { carId })).toMatchObject({
    energyWh: 72_000,
    totalFen: 3849,
    bands: [
      { band: 'sharp', energyWh: 14_000, amountFen: 1092 },
      { band: 'peak', energyWh: 10_500, amountFen: 714 },
      { band: 'valley', energyWh: 47_500, amountFen: 2043 },
    ],
    lines: [{ amountFen: 2559, carName: '鄂AD12345' }, { amountFen: 1290 }],
  });
  expect((await server.call(listStatements, { month: JANUARY })).list).toMatchObject([{ id: ownerId, totalFen: 4139 }]);
  expect(await expectTotalsToAgree(JANUARY)).toMatchObject({ orderCount: 3, electricityFen: 4139 });
});

test('after closing, a late or corrected order changes only the next open month', async () => {
  const overrun = await link.start(on('01-25T10:00'), 0);
  await link.sample(overrun, on('01-25T11:00'), { value: '5000' });
  await link.charge(on('02-02T10:00'), on('02-02T11:00'), 1000);
  expect((await server.send(closeMonth, { month: thisMonth })).code).toBe(409);
  await server.call(closeMonth, { month: JANUARY });
  expect((await server.send(closeMonth, { month: JANUARY })).code).toBe(409);
  const frozen = await statement(JANUARY);
  expect(frozen).toMatchObject({ totalFen: 4139 + 290, waitingCount: 1, closedAt: expect.any(String) });

  const late = await link.charge(on('01-28T10:00'), on('01-28T12:00'), 10_000);
  await link.stop(overrun, on('01-25T12:00'), 7000);
  await server.call(settleOrder, { id: inReview, energyWh: 1000, reason: 'The meter leapt' });
  expect(await statement(JANUARY)).toEqual(frozen);
  const february = await statement(FEBRUARY);
  expect(february).toMatchObject({ costFen: 58, adjustmentWh: 13_000, adjustmentFen: 754, totalFen: 812 });
  expect(february.lines.map(({ orderId, adjusts, amountFen }) => [orderId, adjusts, amountFen])).toEqual([
    [inReview, JANUARY, 58],
    [overrun, JANUARY, 116],
    [late, JANUARY, 580],
    [expect.any(Number), null, 58],
  ]);
  expect((await statement(MARCH)).lines).toEqual([]);
  for (const month of [JANUARY, FEBRUARY, MARCH]) await expectTotalsToAgree(month);

  await server.call(closeMonth, { month: MARCH });
  expect(await statement(FEBRUARY)).toEqual({ ...february, closedAt: expect.any(String) });
  await expectTotalsToAgree(FEBRUARY);
  expect([(await statement(MARCH)).lines, (await statement(APRIL)).lines]).toEqual([[], []]);
});

test('a closing that was interrupted reads correctly meanwhile, and carries on', async () => {
  for (let index = 10; index < 35; index++)
    await server.call(editOwner, { name: `N${index}`, phone: `139111100${index}` });
  const last = await addPile(server);
  for (const each of [link, await dial(server, last)]) await each.charge(on('04-02T10:00'), on('04-02T11:00'), 1000);
  const totals = async () =>
    (await server.call(listStatements, { month: APRIL, pageSize: 100 })).list.flatMap((row) => row.totalFen || []);

  await server.app.change(SYSTEM, async (change) => {
    await beginClosing(change, APRIL);
    await freezeNextOwners(change);
  });
  expect([(await server.call(getStatementMonth, { month: APRIL })).state, await totals()]).toEqual([
    'closing',
    [58, 58],
  ]);
  expect(await expectTotalsToAgree(APRIL)).toMatchObject({ totalFen: 116 });
  await server.call(closeMonth, { month: APRIL });
  expect([(await server.call(getStatementMonth, { month: APRIL })).state, await totals()]).toEqual([
    'closed',
    [58, 58],
  ]);
});
