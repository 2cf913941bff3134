import { afterAll, expect, test } from 'vitest';
import { DAY_MS } from '../../../calendar/business-time';
import { listPileMessages } from '../../../contract/connections/connections';
import { getOrder, listUnmatchedStops } from '../../../contract/orders/orders';
import { getDashboard } from '../../../contract/reports/dashboard';
import { editShare, recordPayments, recordRefund } from '../../../contract/shares/shares';
import { addPile, at, dial, ordersOf, TEST_DAY } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';
import { pruneMessages } from '../connections/message-log';
import { pruneReadings } from './retention';

const server = await startTestServer();
afterAll(server.close);

async function pruneAfter(days) {
  const { commit, settings } = server.app;
  const nowMs = Date.now() + days * DAY_MS;
  while (await commit((tx) => pruneReadings(tx, settings.readingDays, nowMs)));
  while (await commit((tx) => pruneMessages(tx, settings.messageLogDays, nowMs)));
}
const readingsOf = (id) => server.app.db.selectFrom('readings').selectAll().where('orderId', '=', id).execute();
const dashboard = () => server.call(getDashboard, { from: TEST_DAY, to: TEST_DAY });

/** Nearly all of its energy is in the last band, so an even spread would cost more. */
async function unevenCharge(link) {
  const id = await link.start(at('19:30'), 0);
  await link.sample(id, at('23:00'), { value: '1000' });
  await link.stop(id, at('25:30'), 21_000);
  return id;
}

test('old readings go, and neither that nor a late message changes the bill', async () => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  const id = await unevenCharge(link);
  const [{ curve, ...before }, totals] = [await server.call(getOrder, { id }), await dashboard()];
  expect(curve).toHaveLength(3);
  await pruneAfter(365);
  expect(await readingsOf(id)).toHaveLength(1);

  await pruneAfter(367);
  await link.sample(id, at('20:00'), { value: '900' });
  await link.sample(undefined, at('20:10'), { value: '950' });
  expect(await readingsOf(id)).toEqual([]);
  expect(await server.call(getOrder, { id })).toEqual({ ...before, curve: [], readingsPruned: true });
  expect(await dashboard()).toEqual(totals);
});

test('an open order and one in review keep their readings, and a stop after pruning is kept aside', async () => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  const ids = [];
  for (const hour of ['08', '10', '12']) {
    const id = await link.start(at(`${hour}:00`), 0);
    await link.sample(id, at(`${hour}:30`), { value: '2000' });
    if (hour === '10') await link.stop(id, at('11:00'), 900_000);
    ids.push(id);
  }
  await expect
    .poll(() => ordersOf(server, pile))
    .toMatchObject([
      { status: 'finished', energyWh: 2000 },
      { status: 'review' },
      { status: 'charging', energyWh: 2000 },
    ]);
  await pruneAfter(400);
  expect((await Promise.all(ids.map(readingsOf))).map(({ length }) => length)).toEqual([0, 1, 1]);

  await link.stop(ids[0], at('09:00'), 5000);
  expect(await server.call(getOrder, { id: ids[0] })).toMatchObject({ energyWh: 2000 });
  expect((await server.call(listUnmatchedStops, { pileCode: pile.code })).total).toBe(1);
});

test('a share dated back, and a refund, do to a pruned order what they do to its unpruned twin', async () => {
  async function guestCharge() {
    const [pile, guest] = [await addPile(server), await addPile(server)];
    return { pile, guest, id: await unevenCharge(await dial(server, { ...pile, tag: guest.tag })) };
  }
  const pruned = await guestCharge();
  await pruneAfter(400);
  const both = [pruned, await guestCharge()];
  async function bills() {
    const orders = await Promise.all(both.map(({ id }) => server.call(getOrder, { id })));
    const [first, second] = orders.map(({ lines, amountFen, ownerFen, platformFen, flags }) => ({
      lines,
      amountFen,
      ownerFen,
      platformFen,
      flags,
    }));
    expect(first).toEqual(second);
    return first;
  }

  const terms = { validFrom: TEST_DAY, from: '00:00', to: '24:00', serviceFee: '0.40', platformPercent: 10 };
  for (const { pile, guest } of both)
    await server.call(editShare, { ...terms, pileCode: pile.code, guestId: guest.ownerId });
  expect(await bills()).toMatchObject({ platformFen: 84, flags: [] });
  await server.call(recordPayments, { ids: both.map(({ id }) => id) });
  for (const { id } of both) await server.call(recordRefund, { id, reason: 'Goodwill' });
  expect(await bills()).toMatchObject({ amountFen: 0, flags: ['refunded'] });
});

test('logged messages go after their own keeping', async () => {
  const pile = await addPile(server);
  await (await dial(server, pile)).call('Heartbeat', {});
  const logged = async () => (await server.call(listPileMessages, { pileId: pile.id })).total;
  await expect.poll(logged).toBe(2);
  await pruneAfter(29);
  expect(await logged()).toBe(2);
  await pruneAfter(31);
  expect(await logged()).toBe(0);
});
