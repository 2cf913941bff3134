import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { addDays } from '../../../calendar/business-time';
import { editDepartment } from '../../../contract/accounts/departments';
import { signIn } from '../../../contract/accounts/session';
import { listAlarms } from '../../../contract/alarms/alarms';
import { listOrders } from '../../../contract/orders/orders';
import { eraseOwner } from '../../../contract/owners/privacy';
import { transferPile } from '../../../contract/piles/pile-life';
import { getPile } from '../../../contract/piles/piles';
import { getDashboard } from '../../../contract/reports/dashboard';
import { editShare, listGuestOrders, listSharePayments, recordPayments } from '../../../contract/shares/shares';
import { editTariff, listTariffs } from '../../../contract/tariffs/tariffs';
import { foldCounters } from '../../features/orders/fold-counters';
import { addPile, at, dial, ordersOf, TEST_DAY } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';
import { NO_PILES } from '../db/group-commit';
import { claimMessages } from '../outbox/attempts';
import { queueMessages } from '../outbox/queue';

// Each test lets two nodes race, and accepts whatever one of them going first would have given.

const ROUNDS = 4;
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const now = () => new Date().toISOString();
const codesOf = (replies) => replies.map(({ code }) => code).sort();

describe.skipIf(!process.env.TEST_DATABASE_URL)('races between two nodes', () => {
  /** `a` leads. */
  let [a, b, nodes] = [];
  beforeAll(async () => {
    a = await startTestServer();
    b = await startTestServer({ databaseUrl: a.app.settings.databaseUrl });
    nodes = [a, b];
  });
  afterAll(async () => {
    await b.close();
    await a.close();
  });

  /** Sends a message through both nodes at once. The newer socket closes the older, so either may go unanswered. */
  async function onBoth(pile, offer, send) {
    const links = await Promise.all(nodes.map((node) => dial(node, pile, { offer })));
    await Promise.allSettled(links.map(send));
    // As a pile does with a message whose answer it may have missed.
    const link = await dial(b, pile, { offer });
    await send(link);
    return link;
  }

  test('a transfer against a start: the charge belongs to whoever has the pile afterwards', async () => {
    const buyer = await addPile(a);
    for (let round = 0; round < ROUNDS; round++) {
      const pile = await addPile(a);
      const link = await dial(b, pile);
      const [{ code }] = await Promise.all([
        a.send(transferPile, { code: pile.code, toOwnerId: buyer.ownerId }),
        link.start(new Date(Date.now() + 30_000).toISOString(), 0),
      ]);
      expect([200, 409]).toContain(code);
      const ownerId = code === 200 ? buyer.ownerId : pile.ownerId;
      expect(await ordersOf(a, pile)).toMatchObject([{ ownerId }]);
      expect(await a.call(getPile, pile)).toMatchObject({ ownerId });
    }
  });

  test('an erasure against a start: no charge is opened for an erased owner', async () => {
    for (let round = 0; round < ROUNDS; round++) {
      const [pile, guest] = [await addPile(a), await addPile(a, { ownerId: undefined })];
      await share(pile, guest);
      const link = await dial(b, { ...pile, tag: guest.tag });
      const [{ code }] = await Promise.all([
        a.send(eraseOwner, { id: guest.ownerId, reason: '本人申请' }),
        link.start(now(), 0),
      ]);
      expect([200, 409]).toContain(code);
      expect(await ordersOf(a, pile)).toMatchObject([{ guestId: code === 200 ? null : guest.ownerId }]);
    }
  });

  function share(pile, guest) {
    const terms = {
      validFrom: addDays(TEST_DAY, -1),
      from: '00:00',
      to: '24:00',
      serviceFee: '0.40',
      platformPercent: 10,
    };
    return a.call(editShare, { ...terms, pileCode: pile.code, guestId: guest.ownerId });
  }

  test('payments against a late stop: the order and its payments agree', async () => {
    const guest = await addPile(a);
    for (let round = 0; round < ROUNDS; round++) {
      const pile = await addPile(a);
      await share(pile, guest);
      const link = await dial(b, { ...pile, tag: guest.tag });
      const id = await link.start(at('10:00'), 0);
      await link.sample(id, at('11:30'), { value: '10000' });
      await link.start(at('14:00'), 10_000);
      const order = async () => (await a.call(listGuestOrders, { id })).list[0];
      await expect.poll(order).toMatchObject({ state: 'unpaid', amountFen: 980 });

      await Promise.all([
        link.stop(id, at('13:00'), 20_000),
        ...nodes.map((node) => node.send(recordPayments, { ids: [id] })),
      ]);
      await expect.poll(order).toMatchObject({ amountFen: 1960 });
      const paid = (await a.call(listSharePayments, { orderId: id })).list.map(({ guestFen }) => guestFen);
      expect([[980], [980, 980], [1960]]).toContainEqual(paid);
      const paidFen = paid.reduce((sum, fen) => sum + fen);
      expect(await order()).toMatchObject({ paidFen, state: paidFen === 1960 ? 'paid' : 'unpaid' });
    }
  });

  test('the same named charge, opened on both, is one order', async () => {
    await times(ROUNDS, async () => {
      const pile = await addPile(a, { protocol: 'ocpp2.0.1' });
      await onBoth(pile, ['ocpp2.0.1'], (link) =>
        link.call('TransactionEvent', {
          eventType: 'Started',
          seqNo: 0,
          timestamp: at('10:00'),
          triggerReason: 'Authorized',
          transactionInfo: { transactionId: 'same' },
          evse: { id: 1, connectorId: 1 },
        }),
      );
      expect(await ordersOf(a, pile)).toHaveLength(1);
    });
  });

  test('a fault reported to both is one alarm, and the connector shows it', async () => {
    await times(ROUNDS, async () => {
      const pile = await addPile(a);
      const report = (status, errorCode) => (link) =>
        link.call('StatusNotification', { connectorId: 1, status, errorCode });
      const link = await onBoth(pile, ['ocpp1.6'], report('Faulted', 'GroundFailure'));
      const alarms = async () => (await a.call(listAlarms, { pileId: pile.id })).list;
      const [{ count }] = await alarms();
      expect(await a.call(getPile, pile)).toMatchObject({ connectors: [{ status: 'faulted' }] });
      await report('Available', 'NoError')(link);
      expect(await alarms()).toMatchObject([{ status: 'cleared', count }]);
      expect(count).toBeLessThanOrEqual(3);
    });
  });

  test('readings on one node against pricing on the other: the last reading is always priced', async () => {
    await times(ROUNDS, async () => {
      const pile = await addPile(a);
      const link = await dial(b, pile);
      const id = await link.start(at('10:00'), 0);
      const sample = (step) =>
        link.sample(id, new Date(Date.parse(at('10:00')) + step * 10_000).toISOString(), { value: `${step}` });
      let step = 0;
      // Goes on until the leader has priced the order in the middle of the readings.
      do await sample(++step);
      while (!(await ordersOf(a, pile))[0].energyWh);
      await sample(++step);
      await expect.poll(() => ordersOf(a, pile)).toMatchObject([{ status: 'charging', energyWh: step }]);
    });
  });

  test('bill lines, order counts and daily totals add up, before and after folding', async () => {
    const day = addDays(TEST_DAY, -3);
    const on = (hour) => `${day}T${hour}:00:00+08:00`;
    await times(8, async (index) => {
      const node = nodes[index % 2];
      const link = await dial(node, await addPile(a));
      for (const hour of [10, 12, 14]) {
        await link.charge(on(hour), on(hour + 1), 1000);
        await node.app.commit(foldCounters, NO_PILES);
      }
      await link.charge(on(15), on(16), 1000);
    });
    const totals = { energyWh: 32_000, amountFen: 32 * 58 };
    async function expectTotals() {
      const period = { from: day, to: day };
      await expect.poll(() => b.call(listOrders, period)).toMatchObject({ total: 32, totals });
      expect((await b.call(listOrders, { ...period, pageSize: 100 })).list).toHaveLength(32);
      expect(await b.call(listOrders, { ...period, status: 'charging' })).toMatchObject({ total: 0, list: [] });
      expect((await b.call(getDashboard, period)).total).toMatchObject({ orders: 32, ...totals });
    }
    await expectTotals();
    const { db } = a.app;
    const lines = sql`select sum("billLines"."energyWh") as wh from "billLines" join orders on orders.id = "orderId" where day = ${day}`;
    expect((await lines.execute(db)).rows).toEqual([{ wh: totals.energyWh }]);
    const parts = sql`select part from "orderCounts" union select part from "dailyTotals"`;
    await expect.poll(async () => (await parts.execute(db)).rows).toEqual([{ part: 0 }]);
    await expectTotals();
  });

  const WIDE_WORK = {
    async 'wrong passwords get no more answers than the limit'() {
      const replies = await times(14, (index) =>
        nodes[index % 2].as(undefined).send(signIn, { username: 'nobody', password: 'a-wrong-one' }),
      );
      expect(codesOf(replies).filter((code) => code !== 429)).toHaveLength(10);
    },
    async 'two departments do not become each other’s parent'() {
      const pair = await times(2, (index) => a.call(editDepartment, { name: `Team ${index}` }));
      const replies = await times(2, (index) =>
        nodes[index].send(editDepartment, { id: pair[index].id, name: `Team ${index}`, parentId: pair[1 - index].id }),
      );
      expect(codesOf(replies).filter((code) => code === 200)).toHaveLength(1);
    },
    async 'one tariff is the default'() {
      const periods = [{ band: 'flat', from: '00:00', to: '00:00', price: '0.5' }];
      await times(6, (index) => nodes[index % 2].call(editTariff, { name: `T${index}`, isDefault: true, periods }));
      expect((await a.call(listTariffs)).list.filter(({ isDefault }) => isDefault)).toHaveLength(1);
    },
    async 'a message is claimed once'() {
      const channel = { name: 'race', findRecipient: async () => ({ maxBatch: 1 }) };
      await a.app.commit((tx) => queueMessages(tx, [{ channel: 'race', recipient: 'one', event: 'news' }], Date.now()));
      const claims = await times(2, (index) => nodes[index].app.commit((tx) => claimMessages(tx, channel, 'one')));
      expect(claims.filter(Boolean)).toHaveLength(1);
    },
  };
  test.for(Object.keys(WIDE_WORK))('work that names no pile takes turns: %s', (name) => WIDE_WORK[name]());
});
