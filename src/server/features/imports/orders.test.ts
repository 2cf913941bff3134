import { afterAll, expect, test } from 'vitest';
import { IMPORTS } from '../../../contract/imports/imports';
import { getOrder, settleOrder } from '../../../contract/orders/orders';
import { listPiles } from '../../../contract/piles/piles';
import { upload } from '../../testing/test-files';
import { addPile, at, dial, ordersOf } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const HEAD = '原订单号,桩编号,开始时间,结束时间,电量(kWh)';
const run = (lines, fields?) => server.call(IMPORTS.order.run, upload(lines.join('\n'), fields));

test("old history is priced at its own times, for the pile's owner", async () => {
  const pile = await addPile(server);
  await run([HEAD, `1,${pile.code},2019-03-18 19:30,2019-03-19 01:30,42`]);
  const [order] = await ordersOf(server, pile);
  expect(order).toMatchObject({
    status: 'finished',
    startedAt: '2019-03-18T11:30:00.000Z',
    amountFen: 2559,
    ownerId: pile.ownerId,
    imported: true,
    estimated: true,
    flags: [],
  });
  expect((await server.call(getOrder, order)).lines.map(({ energyWh }) => energyWh)).toEqual([14_000, 10_500, 17_500]);
  const totals = await server.app.db
    .selectFrom('dailyTotals')
    .select(({ fn }) => fn.sum('amountFen').as('amountFen'))
    .where('day', '=', '2019-03-18')
    .execute();
  expect(totals).toEqual([{ amountFen: 2559 }]);
});

const FOREIGN = [
  'charge_ID;Garage;User_ID;Start_hour;Start_plug;End_plug;El_kWh;Hours',
  '1;G;G-1;10;21.12.2018 10:20;21.12.2018 10:50;0,3;0,5',
  '2;G;G-1;10;21.12.2018 10:20;21.12.2018 10:50;0,3;0,5',
  '3;G;G-2;16;02.01.2019 16:15;NA;15,56;NA',
  '4;G;G-2;15;25.01.2019 15:52;25.01.2019 15:52;0,01;0',
  '5;G;G-2;15;26.01.2019 15:52;26.01.2019 14:00;4;-1,9',
  '6;G;G-2;15;27.01.2019 15:00;27.01.2019 16:00;40;1',
];

test("another platform's file: piles on request, doubts in review, and nothing doubled", async () => {
  const mapping = { code: 'User_ID' };
  expect(await server.call(IMPORTS.order.preview, upload(FOREIGN.join('\n'), { mapping }))).toMatchObject({
    mapping: { code: 3, startedAt: 5, endedAt: 6, energyKwh: 7 },
    missingPiles: 2,
  });
  expect((await run(FOREIGN, { mapping })).rejected).toHaveLength(6);

  const options = { mapping, createPiles: true, timeZone: 'Europe/Oslo' };
  expect(await run(FOREIGN, options)).toMatchObject({ added: 6, pilesAdded: 2, inReview: 5, rejected: [] });
  const twins = await ordersOf(server, { code: 'G-1' });
  expect(twins.map(({ startedAt }) => startedAt)).toEqual(Array(2).fill('2018-12-21T09:20:00.000Z'));
  expect(twins.flatMap(({ flags }) => flags)).toEqual(['mayBeDuplicate']);
  const doubtful = await ordersOf(server, { code: 'G-2' });
  expect(doubtful.map(({ status, energyWh, amountFen, flags }) => [status, energyWh, amountFen, ...flags])).toEqual([
    ['review', 15_560, null, 'endMissing'],
    ['review', 10, null, 'durationImpossible'],
    ['review', 4000, null, 'durationImpossible'],
    ['review', 40_000, null, 'energyImpossible'],
  ]);

  await server.call(settleOrder, { id: doubtful[0].id, reason: 'checked' });
  expect((await ordersOf(server, { code: 'G-2' }))[0]).toMatchObject({ status: 'finished', amountFen: 669 });
  const nothingNew = { added: 0, unchanged: 6, pilesAdded: 0, rejected: [] };
  expect(await run(FOREIGN, options)).toMatchObject(nothingNew);
  expect(await run([FOREIGN[0], ...FOREIGN.slice(1).reverse()], options)).toMatchObject(nothingNew);
  expect(await run(FOREIGN, { ...options, mapping: { ...mapping, sourceId: 1 } })).toMatchObject(nothingNew);
  expect((await server.call(listPiles, { code: 'G-' })).total).toBe(2);
});

test('an id tells charges apart, completes one that had no end, and never rewrites one', async () => {
  const { code } = await addPile(server);
  const row = (id, end, kwh) => `${id},${code},2020-01-01 23:00,${end},${kwh}`;
  const ended = '2020-01-02 01:00';
  expect(await run([HEAD, row(1001, ended, 5), row(2, ended, 5), row(2, ended, 5), row(3, '', 2)])).toMatchObject({
    added: 3,
  });
  const later = await run([HEAD, row('1.001', ended, 5), row(2, ended, 6), row(3, ended, 10), row(3, '', 2)]);
  expect(later).toMatchObject({ added: 0, updated: 3, unchanged: 2, rejected: [{ row: 3 }] });
  expect((await ordersOf(server, { code })).map(({ energyWh }) => energyWh).sort()).toEqual([10_000, 5000, 5000]);
  // They overlap, so only the first is billed until someone has looked.
  expect((await ordersOf(server, { code })).map(({ amountFen }) => amountFen).sort()).toEqual([215, null, null]);
  expect(await run([HEAD, row('', ended, 5)])).toMatchObject({ added: 0 });
});

test("history is never a pile's open order, and does not double what the pile reported itself", async () => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  await link.charge(at('08:00'), at('09:00'), 7000);
  const openId = await link.start(at('12:00'), 8000);
  const lines = [HEAD, `1,${pile.code},${at('08:00')},${at('09:00')},7`, `2,${pile.code},${at('10:00')},,3`];
  expect(await run(lines)).toMatchObject({ added: 1, unchanged: 1 });

  // A pile that moved here may still quote an id of its old platform.
  const [, imported] = await ordersOf(server, pile);
  await link.stop(imported.id, at('11:00'), 99_000);
  await link.stop(openId, at('13:00'), 9000);
  expect((await ordersOf(server, pile)).map(({ status, energyWh }) => [status, energyWh])).toEqual([
    ['finished', 7000],
    ['review', 3000],
    ['finished', 1000],
  ]);
});

test('what cannot be priced is rejected', async () => {
  const { code } = await addPile(server);
  const reasons = async (...rows) => (await run([HEAD, ...rows])).rejected.map(({ reason }) => reason);
  expect(await reasons(`1,${code},2020-01-01,2020-01-02,5`)).toEqual([expect.stringContaining('no time')]);
  expect(
    await reasons(`1,${code},2099-01-01 10:00,,5`, `2,${code},2020-01-01 10:00,,`, `3,${code},2020-01-01 10:00,,-5`),
  ).toEqual(['future', 'Cannot be empty', '0 or more'].map((cause) => expect.stringContaining(cause)));
  expect((await server.send(IMPORTS.order.run, upload(HEAD, { timeZone: 'Mars' }))).code).toBe(400);
});
