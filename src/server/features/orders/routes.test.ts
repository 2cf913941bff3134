import { afterAll, expect, test } from 'vitest';
import { addDays } from '../../../calendar/business-time';
import {
  dismissUnmatchedStop,
  endOrder,
  getOrder,
  listOrders,
  listUnmatchedStops,
  settleOrder,
} from '../../../contract/orders/orders';
import { editPile } from '../../../contract/piles/piles';
import { getOverview } from '../../../contract/reports/overview';
import { search } from '../../../contract/reports/search';
import { listTariffs } from '../../../contract/tariffs/tariffs';
import { addPile, at, dial, TEST_DAY } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const tariffId = (await server.call(listTariffs)).list[0].id;
const order = (id) => server.call(getOrder, { id });

async function charged(fields, energyWh) {
  const pile = await addPile(server, fields);
  const link = await dial(server, pile);
  const change = (more) =>
    server.call(editPile, { id: pile.id, code: pile.code, protocol: 'ocpp1.6', ratedKw: 11, ...more });
  return { pile, link, change, id: await link.charge(at('10:00'), at('11:00'), energyWh) };
}

test('filters, sorting, totals, the home figures and search agree, and leave review out', async () => {
  const { pile, link, id } = await charged({ regionCode: '420106' }, 5000);
  await link.charge(at('23:30'), at('24:30'), 7000);
  await link.charge(at('24:30'), at('25:00'), 900_000);
  const find = (filters) => server.call(listOrders, { pileCode: pile.code, ...filters });
  const energies = async (filters) => (await find(filters)).list.map(({ energyWh }) => energyWh);

  expect(await find({ pageSize: 1 })).toMatchObject({ total: 3, totals: { energyWh: 12_000, amountFen: 591 } });
  expect(await energies({ sortBy: 'amountFen', sortOrder: 'desc' })).toEqual([7000, 5000, 900_000]);
  expect(await energies({ to: TEST_DAY })).toEqual([7000, 5000]);
  expect(await energies({ from: addDays(TEST_DAY, 1) })).toEqual([900_000]);
  expect(await energies({ flagged: false, regionCode: '420000', pageSize: 1, pageNo: 2 })).toEqual([5000]);
  expect(await energies({ regionCode: '420200' })).toEqual([]);
  expect(await energies({ pileCode: pile.code.slice(0, -1) })).toEqual([]);

  const { piles, orders } = await server.call(getOverview);
  expect(piles).toMatchObject({ total: 1, online: 1, charging: 0 });
  expect(orders.inReview).toBe(1);
  expect(orders.trend.filter((day) => day.orders)).toEqual([
    { day: TEST_DAY, orders: 2, energyWh: 12_000, amountFen: 591 },
  ]);
  expect((await server.call(search, { keyword: `#${id}` })).list).toMatchObject([{ url: `#/charging/orders/${id}` }]);
  expect((await server.call(search, { keyword: pile.code.slice(2) })).list.map(({ kind }) => kind)).toEqual([
    'pile',
    'owner',
    'card',
    'order',
  ]);
});

test('with no tariff an order keeps its energy in review, and is priced once it has one', async () => {
  const { id, change } = await charged({ tariffId: null }, 5000);
  expect(await order(id)).toMatchObject({ status: 'review', energyWh: 5000, amountFen: null, flags: ['noTariff'] });
  expect((await server.send(settleOrder, { id, reason: 'checked' })).data.fields).toHaveProperty('tariffId');
  await change({ tariffId });
  await expect.poll(() => order(id)).toMatchObject({ status: 'finished', amountFen: 290, flags: [] });
});

test('correcting a rating that was typed too low clears the doubt', async () => {
  const { id, change } = await charged({ ratedKw: 0.7 }, 7000);
  expect((await order(id)).flags).toEqual(['energyImpossible']);
  await change({ ratedKw: 7 });
  await expect.poll(() => order(id)).toMatchObject({ status: 'finished', amountFen: 406, flags: [] });
});

test('settling takes a reason, which is logged, and is final', async () => {
  const { id, link } = await charged({}, 910_000);
  expect((await server.send(settleOrder, { id, reason: ' ' })).code).toBe(400);
  await server.call(settleOrder, { id, reason: 'meter photo', energyWh: 9100 });
  await link.sample(id, at('10:30'), { value: '2000' });
  const settled = {
    status: 'finished',
    energyWh: 9100,
    amountFen: 528,
    decision: { by: 'admin', reason: 'meter photo' },
  };
  expect(await order(id)).toMatchObject({
    ...settled,
    flags: ['energyImpossible', 'settled'],
    lines: [{ energyWh: 9100 }],
  });
  expect((await server.send(settleOrder, { id, reason: 'again' })).code).toBe(409);
  const logged = await server.app.db.selectFrom('systemLog').selectAll().where('subject', '=', `#${id}`).execute();
  expect(logged).toContainEqual(
    expect.objectContaining({ action: '/order/settle', detail: expect.stringContaining('meter photo') }),
  );
});

test('an order can be written off, or settled under a chosen tariff', async () => {
  const [first, second] = [await charged({ tariffId: null }, 5000), await charged({ tariffId: null }, 5000)];
  await server.call(settleOrder, { id: first.id, reason: 'a test charge', energyWh: 0 });
  await server.call(settleOrder, { id: second.id, reason: 'agreed', tariffId });
  expect(await order(first.id)).toMatchObject({ status: 'finished', energyWh: 0, amountFen: 0, lines: [] });
  expect(await order(second.id)).toMatchObject({ status: 'finished', energyWh: 5000, amountFen: 290 });
});

test('an operator ends an open order at its last reading', async () => {
  const link = await dial(server, await addPile(server));
  const id = await link.start(at('10:00'), 0);
  await link.sample(id, at('10:30'), { value: '3000' });
  await server.call(endOrder, { id, reason: 'pile removed' });
  expect(await order(id)).toMatchObject({
    status: 'finished',
    endedAt: at('10:30'),
    amountFen: 174,
    flags: ['endedByOperator'],
  });
  expect((await server.send(endOrder, { id, reason: 'again' })).code).toBe(409);
});

test('a bill outlives its readings', async () => {
  const link = await dial(server, await addPile(server));
  const id = await link.start(at('06:30'), 0);
  await link.sample(id, at('07:00'), { value: '4000' });
  await link.stop(id, at('07:30'), 6000);
  await server.app.commit((tx) => tx.deleteFrom('readings').where('orderId', '=', id).execute());
  expect(await order(id)).toMatchObject({ amountFen: 288, lines: [{ energyWh: 2000 }, { energyWh: 4000 }] });
});

test('an unmatched stop can be marked as seen', async () => {
  await (await dial(server, await addPile(server))).stop(2 ** 40, at('10:00'), 1000);
  const [stop] = (await server.call(listUnmatchedStops, { dismissed: false })).list;
  await server.call(dismissUnmatchedStop, stop);
  expect((await server.call(listUnmatchedStops, { dismissed: false })).total).toBe(0);
});
