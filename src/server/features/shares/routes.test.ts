import { afterAll, expect, test } from 'vitest';
import { addDays } from '../../../calendar/business-time';
import { editCard } from '../../../contract/owners/cards';
import { retirePile, swapPile, transferPile } from '../../../contract/piles/pile-life';
import { editPile, getPile } from '../../../contract/piles/piles';
import { getOrderSaving } from '../../../contract/power/schedules';
import { getPileTimeline } from '../../../contract/reports/pile-timeline';
import * as shares from '../../../contract/shares/shares';
import { getStatement } from '../../../contract/statements/statements';
import { addPile, dial, ordersOf, TEST_DAY } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const MONDAY = addDays(TEST_DAY, -6 - new Date(TEST_DAY).getUTCDay());
const on = (days, clock) => `${addDays(MONDAY, days)}T${clock}:00+08:00`;
const now = () => new Date().toISOString();
const verdict = async (link, idTag) => (await link.call('Authorize', { idTag })).idTagInfo.status;
const TERMS = {
  validFrom: MONDAY,
  weekdays: [1, 2, 3, 4, 5],
  from: '09:00',
  to: '17:00',
  serviceFee: '0.40',
  platformPercent: 10,
};
const ALWAYS = { weekdays: undefined, from: '00:00', to: '24:00' };

async function shared(terms = {}) {
  const [pile, guest] = [await addPile(server), await addPile(server)];
  const input = { ...TERMS, ...terms, pileCode: pile.code, guestId: guest.ownerId };
  const { id } = await server.call(shares.editShare, input);
  return { pile, guest, share: { ...input, id }, link: await dial(server, { ...pile, tag: guest.tag }) };
}

async function keepToValley({ code }, link) {
  await link.call('Heartbeat', {});
  const reply = await server.send(
    { method: 'POST', path: '/pile/command' },
    { code, action: 'setSchedule', plan: { kind: 'valley' } },
  );
  expect(reply.code).toBe(202);
  await expect.poll(() => sent(link, 'SetChargingProfile')).toHaveLength(1);
}
const sent = (link, action) => link.received.filter((call) => call.action === action);

test("a neighbour pays electricity plus the fee in the share's hours, and is refused outside them and elsewhere", async () => {
  const { pile, guest, link } = await shared();
  await link.charge(on(0, '10:00'), on(0, '13:00'), 20_000);
  const start = (to, timestamp) =>
    to.call('StartTransaction', { connectorId: 1, idTag: guest.tag, meterStart: 0, timestamp });
  const elsewhere = await dial(server, await addPile(server));
  for (const [to, time] of [
    [link, on(0, '18:00')],
    [link, on(5, '10:00')],
    [link, on(-7, '10:00')],
    [elsewhere, on(0, '10:00')],
  ]) {
    expect((await start(to, time)).idTagInfo.status).toBe('Invalid');
  }
  const refused = { flags: expect.arrayContaining(['cardRefused']), guestId: null, ownerFen: null };
  const billed = {
    amountFen: 1960,
    ownerFen: 1880,
    platformFen: 80,
    ownerId: pile.ownerId,
    guestId: guest.ownerId,
    flags: [],
  };
  expect(await ordersOf(server, pile)).toMatchObject([refused, billed, refused, refused]);
});

test("a guest's order claims no saving, since the fee and the hours are the share's", async () => {
  const { link } = await shared();
  const id = await link.charge(on(0, '10:00'), on(0, '13:00'), 20_000);
  expect(await server.call(getOrderSaving, { id })).toBeNull();
});

test('payment, payout and refund are recorded once each, and a refund reverses all three figures', async () => {
  const { pile, guest, link } = await shared();
  const id = await link.charge(on(0, '10:00'), on(0, '13:00'), 20_000);
  const statement = (ownerId) => server.call(getStatement, { ownerId, month: MONDAY.slice(0, 7) });
  expect([await statement(pile.ownerId), await statement(guest.ownerId)]).toMatchObject([
    { totalFen: 0, incomeFen: 1880 },
    { totalFen: 1960, incomeFen: 0 },
  ]);

  const [pay, payOut, refund] = [shares.recordPayments, shares.recordPayouts, shares.recordRefund];
  const codes = [];
  for (const step of [payOut, refund, pay, pay, payOut, payOut, refund, refund, pay]) {
    codes.push((await server.send(step, { id, ids: [id], reason: 'Charged twice' })).code);
  }
  expect(codes).toEqual([409, 409, 200, 409, 200, 409, 200, 409, 409]);
  expect((await server.call(shares.listSharePayments, { orderId: id })).list).toMatchObject([
    { kind: 'refund', guestFen: -1960, ownerFen: -1880, platformFen: -80 },
    { kind: 'payout', guestFen: 0, ownerFen: 1880, platformFen: 0 },
    { kind: 'payment', guestFen: 1960, ownerFen: 1880, platformFen: 80 },
  ]);
  const nothing = { amountFen: 0, ownerFen: 0, platformFen: 0 };
  expect(await ordersOf(server, pile)).toMatchObject([{ ...nothing, energyWh: 20_000, flags: ['refunded'] }]);
  expect(await server.call(shares.listGuestOrders, { id })).toMatchObject({
    list: [{ state: 'refunded' }],
    totals: nothing,
  });
  expect([await statement(pile.ownerId), await statement(guest.ownerId)]).toMatchObject([
    { incomeFen: 0 },
    { totalFen: 0 },
  ]);
});

test('a late charge has the rights and the fee of its start', async () => {
  const { pile, guest, share, link } = await shared(ALWAYS);
  await server.call(shares.editShare, { ...share, serviceFee: '1', platformPercent: 50 });
  await server.call(editCard, { id: guest.cardId, tag: guest.tag, ownerId: guest.ownerId, blocked: true });
  expect(await verdict(link, guest.tag)).toBe('Blocked');
  await server.call(shares.endShare, share);
  await link.charge(on(1, '10:00'), on(1, '13:00'), 20_000);
  expect(await ordersOf(server, pile)).toMatchObject([{ amountFen: 1960, platformFen: 80, flags: [] }]);
  expect(await verdict(link, guest.tag)).toBe('Invalid');
  expect((await server.send(shares.deleteShares, { ids: [share.id] })).code).toBe(409);
});

test("a share that is dated back takes in the guest's earlier charges", async () => {
  const [pile, guest] = [await addPile(server), await addPile(server)];
  await (await dial(server, { ...pile, tag: guest.tag })).charge(on(0, '10:00'), on(0, '13:00'), 20_000);
  await server.call(shares.editShare, { ...TERMS, pileCode: pile.code, guestId: guest.ownerId });
  expect(await ordersOf(server, pile)).toMatchObject([{ amountFen: 1960, guestId: guest.ownerId, flags: [] }]);
});

test("a valley schedule leaves a guest's hours open, until the share ends", async () => {
  const { pile, share, link } = await shared({ weekdays: undefined });
  await keepToValley(pile, link);
  await server.call(shares.endShare, share);
  await expect.poll(() => sent(link, 'SetChargingProfile')).toHaveLength(2);
  const edges = sent(link, 'SetChargingProfile').map(({ payload }) =>
    payload.csChargingProfiles.chargingSchedule.chargingSchedulePeriod.map(({ startPeriod }) => startPeriod / 3600),
  );
  expect(edges).toEqual([
    [0, 7, 9, 17, 23],
    [0, 7, 23],
  ]);
});

test.each([
  ['a transfer', ({ code }, toOwnerId) => server.send(transferPile, { code, toOwnerId })],
  [
    'an edit',
    ({ id, code }, ownerId) => server.send(editPile, { id, code, protocol: 'ocpp1.6', ratedKw: 11, ownerId }),
  ],
])("%s is refused during a charge, then stops the seller's cards, guests and schedule", async (_, handTo) => {
  const { pile, guest, link } = await shared(ALWAYS);
  const buyer = await addPile(server);
  await keepToValley(pile, link);
  const running = await link.start(on(0, '08:00'), 0, { idTag: pile.tag });
  expect((await handTo(pile, buyer.ownerId)).code).toBe(409);
  await link.stop(running, on(0, '09:00'), 1000);
  expect((await handTo(pile, buyer.ownerId)).code).toBe(200);

  const verdicts = () => Promise.all([pile, guest, buyer].map(({ tag }) => verdict(link, tag)));
  expect(await verdicts()).toEqual(['Invalid', 'Invalid', 'Accepted']);
  await expect.poll(() => sent(link, 'ClearChargingProfile').length).toBeGreaterThan(0);
  await link.stop(await link.start(on(1, '08:00'), 1000, { idTag: pile.tag }), on(1, '09:00'), 2000);
  await link.charge(on(2, '10:00'), on(2, '13:00'), 20_000);
  const sellers = { ownerId: pile.ownerId, flags: [] };
  expect(await ordersOf(server, pile)).toMatchObject([sellers, sellers, { ...sellers, ownerFen: 1880 }]);
  const { list } = await server.call(getPileTimeline, pile);
  expect(list.find(({ title }) => title.startsWith('Transferred'))).toMatchObject({
    details: ['Closing reading 1.000 kWh'],
    by: 'admin',
  });

  await handTo(pile, pile.ownerId);
  expect(await verdicts()).toEqual(['Accepted', 'Invalid', 'Invalid']);
});

test('a transfer that is dated back hands over the later charges, and only those', async () => {
  const [pile, buyer] = [await addPile(server), await addPile(server)];
  const link = await dial(server, pile);
  await link.charge(on(0, '10:00'), on(0, '12:00'), 5000);
  await link.stop(await link.start(on(2, '10:00'), 6000, { idTag: buyer.tag }), on(2, '12:00'), 9000);
  const transfer = (effectiveAt) =>
    server.send(transferPile, { code: pile.code, toOwnerId: buyer.ownerId, effectiveAt });
  const codes = [];
  for (const time of [on(99, '00:00'), on(0, '11:00'), on(1, '00:00')]) codes.push((await transfer(time)).code);
  expect(codes).toEqual([400, 409, 200]);
  expect(await ordersOf(server, pile)).toMatchObject([pile, buyer].map(({ ownerId }) => ({ ownerId, flags: [] })));
});

test('a retired pile lets nobody charge, but still delivers its late orders, and a transfer brings it back', async () => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  await server.call(retirePile, { code: pile.code, reason: 'Scrapped' });
  expect([await verdict(link, pile.tag), await verdict(link, '')]).toEqual(['Invalid', 'Invalid']);
  await link.charge(on(0, '10:00'), on(0, '12:00'), 5000);
  expect(await ordersOf(server, pile)).toMatchObject([{ ownerId: pile.ownerId, flags: [] }]);
  expect(await server.call(getPile, pile)).toMatchObject({ ownerId: null, retiredAt: expect.any(String) });
  expect((await server.send(swapPile, { code: pile.code, openingWh: 0 })).code).toBe(409);

  await server.call(transferPile, { code: pile.code, toOwnerId: pile.ownerId });
  expect(await verdict(link, pile.tag)).toBe('Accepted');
  await link.start(now(), 6000);
  expect((await server.send(swapPile, { code: pile.code, openingWh: 0 })).msg).toContain('is charging');
});

test('a YKC device is swapped only for one with another code', async () => {
  const { code } = await addPile(server, { code: '00420100000001', protocol: 'ykc', password: null });
  expect((await server.send(swapPile, { code, openingWh: 0 })).data.fields.newCode).toContain('needs a new code');
  expect(await server.call(swapPile, { code, openingWh: 0, newCode: '00420100000002' })).toEqual({});
});

test("terms that begin later are listed apart from today's", async () => {
  const listed = async ({ id }, status) => (await server.call(shares.listShares, { pileId: id, status })).list;
  const later = { validFrom: addDays(TEST_DAY, 40), validUntil: null, from: '10:00', serviceFee: '1' };
  const { pile, share } = await shared();
  await server.call(shares.editShare, { ...share, ...later });
  expect(await listed(pile, 'active')).toMatchObject([
    { from: '09:00', serviceFee: '0.40', revisedAt: null, nextTerms: { from: '10:00', serviceFee: '1.00' } },
  ]);
  await server.call(shares.endShare, share);
  expect(await listed(pile, 'ended')).toMatchObject([{ from: '09:00', nextTerms: null }]);

  const lapsed = await shared({ validUntil: TEST_DAY });
  await server.call(shares.editShare, { ...lapsed.share, ...later });
  expect(await listed(lapsed.pile)).toMatchObject([{ status: 'upcoming' }]);
});

test("a guest's shares of one pile do not overlap unless that is asked for, and can be ended together", async () => {
  const lastDay = addDays(TEST_DAY, 30);
  const { pile, guest, share, link } = await shared({ weekdays: [7], from: '22:00', to: '06:00', validUntil: lastDay });
  const add = (terms) => server.send(shares.editShare, { ...share, id: undefined, ...terms });
  const morning = { weekdays: [1], from: '06:00', to: '09:00' };
  expect((await add({ ...morning, from: '05:00' })).data.reason).toBe('sharesOverlap');
  expect((await add({ validFrom: lastDay, validUntil: null })).code).toBe(409);
  expect((await add({ validFrom: addDays(lastDay, 1), validUntil: null })).code).toBe(200);
  const { id } = (await add(morning)).data;
  expect((await add({ id, ...ALWAYS })).code).toBe(409);
  expect((await add({ ...ALWAYS, allowOverlap: true })).code).toBe(200);

  await server.call(shares.endShare, share);
  expect((await server.call(shares.listShares, { pileId: pile.id })).list[0].otherShareCount).toBe(2);
  expect(await verdict(link, guest.tag)).toBe('Accepted');
  await server.call(shares.endShare, { id, withOthers: true });
  expect(await verdict(link, guest.tag)).toBe('Invalid');
  expect((await add({})).code).toBe(200);
});
