import { afterAll, expect, test } from 'vitest';
import { editDepartment } from '../../../../contract/accounts/departments';
import { editRole } from '../../../../contract/accounts/roles';
import { listBalances, listDebts, listLedgerLines } from '../../../../contract/shares/ledger';
import * as shares from '../../../../contract/shares/shares';
import { SYSTEM } from '../../../kernel/actor';
import { addPile, at, dial, TEST_DAY } from '../../../testing/test-pile';
import { startTestServer } from '../../../testing/test-server';
import { bookOrderChanges } from '../../shares/ledger';
import { priceOrder } from './price-order';

const server = await startTestServer();
afterAll(server.close);

const TERMS = { validFrom: TEST_DAY, from: '00:00', to: '24:00', serviceFee: '0.40', platformPercent: 10 };

async function shared(fields = {}) {
  const [pile, guest] = [await addPile(server, fields), await addPile(server)];
  await server.call(shares.editShare, { ...TERMS, pileCode: pile.code, guestId: guest.ownerId });
  const link = await dial(server, { ...pile, tag: guest.tag });
  return { pile, link, hostId: pile.ownerId, guestId: guest.ownerId };
}

/** An order of 19.60 that is paid, with 18.80 paid out. */
async function settled(fields) {
  const share = await shared(fields);
  const id = await share.link.charge(at('10:00'), at('13:00'), 20_000);
  await server.call(shares.recordPayments, { ids: [id], shownFen: 1960 });
  await server.call(shares.recordPayouts, { ids: [id], shownFen: 1880 });
  return { ...share, id };
}

/** What each person owes over an order, once it is clear that the books balance. */
async function owing(orderId) {
  const { cashFen, owesFen, isOwedFen, incomeFen } = (await server.call(listBalances)).totals;
  expect(cashFen + owesFen).toBe(isOwedFen + incomeFen);
  const { list } = await server.call(listDebts, { orderId });
  return Object.fromEntries(list.map((debt) => [debt.personId, debt.owesFen - debt.isOwedFen]));
}

const guestOrder = async (id) => (await server.call(shares.listGuestOrders, { id })).list[0];

/** Stores new facts about an order as every cause does, whether it is a correction, a transfer or a late message. */
async function changeOrder(id, facts) {
  await server.app.change(SYSTEM, async ({ tx, zone }) => {
    const order = await tx.selectFrom('orders').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
    await priceOrder(tx, zone, order, facts);
  });
}

test('after a refund the host owes what they were paid, until they give it back', async () => {
  const { id, hostId, guestId } = await settled();
  expect(await owing(id)).toEqual({});
  const earlier = (await server.call(listLedgerLines, { orderId: id, pageSize: 50 })).list;
  await server.call(shares.recordRefund, { id, reason: 'Wrong card', shownFen: 1960 });
  expect((await server.call(listBalances, { personId: hostId })).list).toMatchObject([{ owesFen: 1880, isOwedFen: 0 }]);
  expect((await server.call(listDebts, { orderId: id, isOverpaid: true })).list).toMatchObject([
    { personId: hostId, role: 'host', ground: 'refunded' },
  ]);

  const payBack = async (input) => (await server.send(shares.recordPayBack, { orderId: id, ...input })).data?.reason;
  const host = { role: 'host', personId: hostId };
  expect(await payBack({ role: 'guest', personId: guestId })).toBe('paymentOutOfTurn');
  expect(await payBack({ ...host, shownFen: 1960 })).toBe('figuresChanged');
  expect([await payBack(host), await payBack(host)]).toEqual([undefined, 'paymentOutOfTurn']);
  expect(await owing(id)).toEqual({});
  expect(await guestOrder(id)).toMatchObject({ state: 'refunded', paidFen: 0, paidOutFen: 0 });
  expect((await server.call(listLedgerLines, { orderId: id, pageSize: 50 })).list).toEqual(
    expect.arrayContaining(earlier),
  );
});

test("the payments' columns add up to what was earned and what was paid out", async () => {
  const { list } = await server.call(shares.listSharePayments, { orderId: (await settled()).id });
  const sums = ['earnedFen', 'paidOutFen', 'cashFen'].map((figure) => list.reduce((sum, row) => sum + row[figure], 0));
  expect(sums).toEqual([1880, 1880, 80]);
});

test('a late stop refuses a payment of the amount shown before it, and a paid order owes the difference', async () => {
  const { link, hostId, guestId } = await shared();
  const id = await link.start(at('10:00'), 0);
  await link.sample(id, at('11:30'), { value: '10000' });
  expect(await owing(id)).toEqual({});
  await link.start(at('14:00'), 20_000);
  await expect.poll(() => owing(id)).toEqual({ [guestId]: 980, [hostId]: -940 });
  await link.stop(id, at('13:00'), 20_000);
  const refused = await server.send(shares.recordPayments, { ids: [id], shownFen: 980 });
  expect([refused.code, refused.msg]).toEqual([409, expect.stringContaining('19.60')]);
  expect(await owing(id)).toEqual({ [guestId]: 1960, [hostId]: -1880 });

  await server.call(shares.recordPayments, { ids: [id] });
  await changeOrder(id, { settledWh: 30_000 });
  expect(await owing(id)).toEqual({ [guestId]: 980, [hostId]: -2820 });
  await changeOrder(id, { settledWh: 10_000 });
  expect(await owing(id)).toEqual({ [guestId]: -980, [hostId]: -940 });
  await server.call(shares.recordPayBack, { orderId: id, role: 'guest', personId: guestId, shownFen: 980 });
  expect(await guestOrder(id)).toMatchObject({ state: 'paid', paidFen: 980 });
});

test('money stays with those who paid and got it, when the order passes to others and back', async () => {
  const { id, hostId, guestId } = await settled();
  const [other, buyer] = [(await addPile(server)).ownerId, (await addPile(server)).ownerId];
  await changeOrder(id, { payerId: other, ownerId: buyer });
  expect(await owing(id)).toEqual({ [guestId]: -1960, [hostId]: 1880, [other]: 1960, [buyer]: -1880 });
  expect(await guestOrder(id)).toMatchObject({ state: 'unpaid', paidFen: 0, paidOutFen: 0 });
  await server.call(shares.recordPayments, { ids: [id], shownFen: 1960 });
  await changeOrder(id, { payerId: guestId, ownerId: hostId });
  expect(await owing(id)).toEqual({ [other]: -1960 });
  expect(await guestOrder(id)).toMatchObject({ state: 'settled', paidFen: 1960, paidOutFen: 1880 });
});

test.each([
  ['reassigned', (hostId) => ({ payerId: hostId, shareId: null, shareMilliFen: null, platformBasisPoints: null })],
  ['unbilled', () => ({ stopMilliWh: 900_000_000 })],
])('a guest can be paid back for an order that is %s', async (ground, factsFor) => {
  const { id, hostId, guestId } = await settled();
  await changeOrder(id, factsFor(hostId));
  expect(await owing(id)).toEqual({ [guestId]: -1960, [hostId]: 1880 });
  for (const debt of (await server.call(listDebts, { orderId: id })).list) {
    expect(debt).toMatchObject({ ground, isOverpaid: true });
    await server.call(shares.recordPayBack, debt);
  }
  expect(await owing(id)).toEqual({});
});

test("an owner's own charge runs no statement for the ledger, nor does a guest's whose bill stays the same", async () => {
  const pile = await addPile(server);
  const ids = [await (await dial(server, pile)).charge(at('10:00'), at('11:00'), 5000), (await settled()).id];
  const [own, guests] = await server.app.db
    .selectFrom('orders')
    .selectAll()
    .where('id', 'in', ids)
    .orderBy('id')
    .execute();
  const changes = [
    { before: { ...own, amountFen: null }, after: own },
    { before: guests, after: guests },
  ];
  const noStore = undefined;
  expect(await bookOrderChanges(noStore, changes)).toEqual([]);
});

test("a limited account sees and settles only its department's orders", async () => {
  const { id: departmentId } = await server.call(editDepartment, { name: 'Centre' });
  await server.call(editRole, {
    role: 'Local',
    btnRolesCheckedList: ['read:share', 'write:share'],
    limitedToDepartment: true,
  });
  const local = await server.addUser(['Local'], departmentId);
  const [mine, theirs] = [await settled({ departmentId }), await settled()];
  for (const { id } of [mine, theirs]) await server.call(shares.recordRefund, { id, reason: 'Wrong card' });
  expect(await local.call(listBalances)).toMatchObject({
    list: [{ id: mine.hostId }],
    totals: { cashFen: -1880, owesFen: 1880, isOwedFen: 0, incomeFen: 0 },
  });
  expect((await local.call(listLedgerLines, { orderId: theirs.id })).total).toBe(0);
  expect(
    (await local.send(shares.recordPayBack, { orderId: theirs.id, role: 'host', personId: theirs.hostId })).code,
  ).toBe(404);
  for (const { path } of [listBalances, listDebts, listLedgerLines]) {
    const headers = { authorization: `Bearer ${local.token}` };
    expect(await (await fetch(`${server.url}/api${path}/export`, { headers })).text()).toContain('1880');
  }
});
