import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { addDays, dayOf } from '../../../calendar/business-time';
import { listOrders, settleOrder } from '../../../contract/orders/orders';
import { editOwner, listOwners } from '../../../contract/owners/owners';
import { editPile, listPiles } from '../../../contract/piles/piles';
import { addPile, at, dial, ordersOf, TEST_DAY } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

test('pages, counts and totals agree with the orders themselves, whatever the filters', async () => {
  const orders = [];
  for (const regionCode of ['420106', '420202', '110105', undefined]) {
    const pile = await addPile(server, { regionCode });
    const link = await dial(server, pile);
    for (const [index, hour] of ['00', '10', '23', '24', '47', '48'].entries()) {
      // The large ones are more than the pile can deliver, and go to review.
      const id = await link.charge(at(`${hour}:00`), at(`${hour}:30`), index % 3 ? 1000 + index : 90_000);
      if (index === 3) await server.call(settleOrder, { id, energyWh: 2000, reason: 'Checked' });
    }
    await link.start(at('50:00'), 0);
    orders.push(...(await ordersOf(server, pile)).map((order) => ({ ...order, regionCode })));
  }

  const day = fc.integer({ min: -1, max: 3 }).map((days) => addDays(TEST_DAY, days));
  const inputs = fc.record(
    {
      pageNo: fc.integer({ min: 1, max: 4 }),
      pageSize: fc.integer({ min: 1, max: 12 }),
      status: fc.constantFrom('finished', 'review', 'charging'),
      flagged: fc.boolean(),
      regionCode: fc.constantFrom('420000', '420100', '110105', '510000'),
      from: day,
      to: day,
      sortBy: fc.constantFrom('startedAt', 'energyWh'),
      sortOrder: fc.constantFrom('asc', 'desc'),
    },
    { requiredKeys: ['pageNo', 'pageSize'] },
  );
  const agrees = fc.asyncProperty(inputs, async (input) => {
    const { pageNo, pageSize, status, flagged, regionCode, from = '', to = '9', sortBy, sortOrder } = input;
    const figure = (order, name) => (name === 'startedAt' ? Date.parse(order.startedAt) : order[name]);
    const chosen = (a, b) => (sortBy ? (figure(a, sortBy) - figure(b, sortBy)) * (sortOrder === 'desc' ? -1 : 1) : 0);
    const matching = orders
      .filter((order) => (status ?? order.status) === order.status)
      .filter(({ flags }) => flagged === undefined || flagged === flags.length > 0)
      .filter((order) => !regionCode || order.regionCode?.startsWith(regionCode.replace(/(00)+$/, '')))
      .filter((order) => from <= dayOf(figure(order, 'startedAt'), 'Asia/Shanghai'))
      .filter((order) => to >= dayOf(figure(order, 'startedAt'), 'Asia/Shanghai'))
      .sort((a, b) => chosen(a, b) || figure(b, 'startedAt') - figure(a, 'startedAt') || b.id - a.id);
    const sum = (name) => matching.reduce((total, order) => total + (order.status === 'review' ? 0 : order[name]), 0);

    const { list, ...sums } = await server.call(listOrders, input);
    expect(list.map(({ id }) => id)).toEqual(
      matching.slice((pageNo - 1) * pageSize, pageNo * pageSize).map(({ id }) => id),
    );
    expect(sums).toEqual({
      total: matching.length,
      totals: { energyWh: sum('energyWh'), amountFen: sum('amountFen') },
    });
  });
  await fc.assert(agrees, { seed: 1, numRuns: 300 });
});

test('a search for any part of a code or a name follows edits, and takes signs as they are', async () => {
  const pile = await addPile(server, { code: 'Search-A_1' });
  const owner = { id: pile.ownerId, phone: '13911112222' };
  await server.call(editOwner, { ...owner, name: '欧阳 "50%" OR *' });
  const piles = async (code) => (await server.call(listPiles, { code })).total;
  const owners = async (name) => (await server.call(listOwners, { name })).total;
  expect(await Promise.all(['ARCH-a', '_1', 'a_1', 'h_A', 'Search-A_12'].map(piles))).toEqual([1, 1, 1, 0, 0]);
  expect(await Promise.all(['欧阳', '阳 "5', '%" or *', '5%"', '"""'].map(owners))).toEqual([1, 1, 1, 0, 0]);

  await server.call(editOwner, { ...owner, name: '司马相如' });
  await server.call(editPile, { id: pile.id, code: 'Renamed-1', protocol: 'ocpp1.6', ratedKw: 11 });
  expect([await piles('Search'), await piles('named'), await owners('欧阳 "'), await owners('马相如')]).toEqual([
    0, 1, 0, 1,
  ]);
  expect(await Promise.all(['司', '相如', '如', '马如', '欧阳'].map(owners))).toEqual([1, 1, 1, 0, 0]);
});
