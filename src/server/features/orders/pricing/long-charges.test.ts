import { afterAll, expect, test } from 'vitest';
import { getOrder } from '../../../../contract/orders/orders';
import { insertRows } from '../../../platform/db/bulk-writes';
import { addPile, at, dial, ordersOf } from '../../../testing/test-pile';
import { startTestServer } from '../../../testing/test-server';
import { LONG_CHARGE_READINGS, priceOrder } from './price-order';

const server = await startTestServer();
afterAll(server.close);

const startMs = Date.parse(at('19:30'));
const COUNT = LONG_CHARGE_READINGS + 500;
/** The time of the nth reading. The meter gains 1 Wh with each. */
const timeOf = (n) => new Date(startMs + n * 2000).toISOString();

test('a very long charge is priced apart, while it runs and after its stop, to the bill that it would get at once', async () => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  const orderId = await link.start(timeOf(0), 0);
  const readings = Array.from({ length: COUNT }, (_, n) => ({
    orderId,
    reportedAtMs: startMs + n * 2000,
    milliWh: n * 1000,
    powerW: 1800,
    arrivedAtMs: Date.now(),
  }));
  await server.app.commit((tx) => insertRows(tx, 'readings', readings));

  await link.sample(orderId, timeOf(COUNT), { value: String(COUNT) });
  await expect.poll(() => ordersOf(server, pile)).toMatchObject([{ status: 'charging', energyWh: COUNT }]);

  await link.sample(orderId, timeOf(COUNT + 1), { value: String(COUNT + 1) });
  await link.stop(orderId, timeOf(COUNT + 2), COUNT + 2);
  // The stop is stored, so a restart before it is priced loses nothing.
  await server.restart();
  await expect
    .poll(() => ordersOf(server, pile))
    .toMatchObject([{ status: 'finished', energyWh: COUNT + 2, flags: [] }]);

  const { curve } = await server.call(getOrder, { id: orderId });
  expect(curve.length).toBeLessThanOrEqual(401);
  expect(curve.at(-1)).toMatchObject({ at: timeOf(COUNT + 2), energyWh: COUNT + 2 });

  const { db, commit, zone } = server.app;
  const apart = await db.selectFrom('orders').selectAll().where('id', '=', orderId).executeTakeFirst();
  expect(apart.staleSinceMs).toBeNull();
  expect(await commit((tx) => priceOrder(tx, zone, apart))).toEqual(apart);
  const totals = await db.selectFrom('dailyTotals').select(['orders', 'amountFen']).execute();
  const sum = (figure) => totals.reduce((total, row) => total + row[figure], 0);
  expect([sum('orders'), sum('amountFen')]).toEqual([1, apart.amountFen]);
});
