import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { MINUTE_MS } from '../../../calendar/business-time';
import { getOrder, listOrders } from '../../../contract/orders/orders';
import { deleteCards, editCard } from '../../../contract/owners/cards';
import { editCar } from '../../../contract/owners/cars';
import { eraseOwner } from '../../../contract/owners/privacy';
import { editPile } from '../../../contract/piles/piles';
import { editShare } from '../../../contract/shares/shares';
import { addPile, at, dial, ordersOf, TEST_DAY } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);
afterEach(() => vi.useRealTimers());

const now = () => new Date().toISOString();
const verdict = async (link, idTag) => (await link.call('Authorize', { idTag })).idTagInfo.status;
const changeCard = ({ cardId, tag, ownerId }, fields) => server.send(editCard, { id: cardId, tag, ownerId, ...fields });
const changePile = ({ id, code }, fields) =>
  server.send(editPile, { id, code, protocol: 'ocpp1.6', ratedKw: 11, ...fields });

test("a stranger's card is refused, but a charge that happened anyway is recorded and flagged", async () => {
  const [pile, stranger] = [await addPile(server), await addPile(server)];
  const link = await dial(server, { ...pile, tag: stranger.tag });
  expect([await verdict(link, stranger.tag), await verdict(link, 'UNHEARD-OF')]).toEqual(['Invalid', 'Invalid']);
  await link.charge(at('10:00'), at('11:00'), 5000);
  expect(await ordersOf(server, pile)).toMatchObject([
    {
      status: 'finished',
      amountFen: 290,
      ownerId: pile.ownerId,
      flags: ['cardRefused'],
      flagNotes: [expect.stringContaining('no right')],
    },
  ]);
});

test.each([
  [{ blocked: true }, 'Blocked'],
  [{ validUntil: TEST_DAY }, 'Expired'],
])('a card with %j is refused now, but not for a charge that started before', async (fields, status) => {
  const pile = await addPile(server);
  await changeCard(pile, fields);
  const link = await dial(server, pile);
  expect(await verdict(link, pile.tag)).toBe(status);
  await link.charge(at('23:00'), at('25:00'), 5000);
  await link.start(now(), 6000);
  expect(await ordersOf(server, pile)).toMatchObject([{ flags: [] }, { flags: ['cardRefused'] }]);
});

test.each(['', '00000000', 'ffffffff', 'NoAuthorization'])(
  '"%s" is no card, allowed until plug-and-charge is off',
  async (tag) => {
    const pile = await addPile(server);
    const link = await dial(server, { ...pile, tag });
    await link.charge(at('10:00'), at('11:00'), 5000);
    await changePile(pile, { plugAndCharge: false });
    expect(await verdict(link, tag)).toBe('Invalid');
    await link.charge(at('12:00'), at('13:00'), 5000);
    expect(await ordersOf(server, pile)).toMatchObject([
      { startMethod: 'plug', flags: [] },
      { flags: ['cardMissing'] },
    ]);
  },
);

test('a late charge goes to whoever owned the pile then, and the owner cannot change during one', async () => {
  const [pile, buyer] = [await addPile(server), await addPile(server)];
  const link = await dial(server, pile);
  const id = await link.start(at('08:00'), 0);
  expect((await changePile(pile, { ownerId: buyer.ownerId })).code).toBe(409);
  expect((await server.send(deleteCards, { ids: [pile.cardId] })).code).toBe(409);
  await link.stop(id, at('09:00'), 1000);
  expect((await changePile(pile, { ownerId: buyer.ownerId })).code).toBe(200);

  expect([await verdict(link, pile.tag), await verdict(link, buyer.tag)]).toEqual(['Invalid', 'Accepted']);
  await link.charge(at('10:00'), at('11:00'), 5000);
  await link.start(now(), 6000, { idTag: buyer.tag });
  const owners = [pile.ownerId, pile.ownerId, buyer.ownerId];
  expect(await ordersOf(server, pile)).toMatchObject(owners.map((ownerId) => ({ ownerId, flags: [] })));
});

test("a pile's first owner also covers earlier charges", async () => {
  const pile = await addPile(server, { ownerId: null });
  await (await dial(server, { ...pile, tag: '' })).charge(at('10:00'), at('11:00'), 5000);
  await changePile(pile, { ownerId: pile.ownerId });
  expect(await ordersOf(server, pile)).toMatchObject([{ ownerId: pile.ownerId }]);
});

test("an order records its card's car, which must be the owner's and have a sound VIN", async () => {
  const [pile, other] = [await addPile(server), await addPile(server)];
  const car = { ownerId: pile.ownerId, vin: 'LGXCE4CB0P0000002', plate: '鄂a·k12345' };
  expect((await server.send(editCar, car)).data.fields.vin).toContain('check digit');
  expect((await server.send(editCar, { ...car, skipVinCheck: true })).code).toBe(200);
  const { id: carId } = await server.call(editCar, { ...car, vin: 'ｌgxce4cb0p0000001' });

  expect((await changeCard(other, { carId })).code).toBe(400);
  await changeCard(pile, { carId });
  const id = await (await dial(server, pile)).charge(at('10:00'), at('11:00'), 5000);
  expect((await server.call(getOrder, { id })).carName).toBe('鄂AK12345');
  expect((await changeCard(pile, { ownerId: other.ownerId, carId: null })).code).toBe(409);
});

const ALWAYS = { validFrom: TEST_DAY, from: '00:00', to: '24:00', serviceFee: '0.4', platformPercent: 10 };
const shareWith = ({ code }, { ownerId }) => server.call(editShare, { ...ALWAYS, pileCode: code, guestId: ownerId });

/** Lets a minute pass, and returns its start and end. */
function nextMinute() {
  const from = now();
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + MINUTE_MS });
  return [from, now()];
}

test.each([
  ['deleted', (host) => server.call(deleteCards, { ids: [host.cardId] })],
  ['given another number', (host) => changeCard(host, { tag: `NEW-${host.tag}` })],
])("a card that is %s and reissued leaves its first holder's charges theirs, however late", async (_, giveUp) => {
  const [host, guest] = [await addPile(server), await addPile(server)];
  const link = await dial(server, host);
  await link.charge(at('10:00'), at('11:00'), 5000);
  await giveUp(host);
  const unissued = nextMinute();
  await server.call(editCard, { tag: host.tag, ownerId: guest.ownerId });
  await link.charge(...nextMinute(), 100);
  await shareWith(host, guest);
  await link.charge(at('12:00'), at('13:00'), 5000);
  await link.charge(...unissued, 100);

  const own = { guestId: null, flags: [] };
  expect(await ordersOf(server, host)).toMatchObject([
    own,
    own,
    { guestId: null, flags: ['cardRefused'] },
    { guestId: guest.ownerId, flags: [] },
  ]);
});

test("a guest's late charges go by the card's holder and state at their start", async () => {
  const [host, guest, other] = [await addPile(server), await addPile(server), await addPile(server)];
  for (const each of [guest, other]) await shareWith(host, each);
  const minutes = [];
  for (const fields of [
    { blocked: true },
    { blocked: false },
    { validUntil: TEST_DAY },
    { validUntil: null },
    { ownerId: other.ownerId },
  ]) {
    expect((await changeCard(guest, fields)).code).toBe(200);
    minutes.push(nextMinute());
  }
  await server.call(deleteCards, { ids: [guest.cardId] });
  const link = await dial(server, { ...host, tag: guest.tag });
  for (const minute of minutes) await link.charge(...minute, 100);
  expect((await ordersOf(server, host)).map(({ guestId }) => guestId)).toEqual([
    null,
    guest.ownerId,
    null,
    guest.ownerId,
    other.ownerId,
  ]);
  expect(await verdict(link, guest.tag)).toBe('Invalid');
});

test("erasure reaches a card that was given up, and leaves its next holder's charges alone", async () => {
  const [first, second, stranger] = [await addPile(server), await addPile(server), await addPile(server)];
  const link = await dial(server, { ...stranger, tag: first.tag });
  await link.charge(at('10:00'), at('11:00'), 5000);
  await server.call(deleteCards, { ids: [first.cardId] });
  await server.call(editCard, { tag: first.tag, ownerId: second.ownerId });
  await shareWith(stranger, second);
  await link.charge(...nextMinute(), 100);
  await server.call(eraseOwner, { id: first.ownerId, reason: 'asked' });
  await link.charge(at('12:00'), at('13:00'), 5000);

  expect(await ordersOf(server, stranger)).toMatchObject([
    { tag: null },
    { guestId: null },
    { tag: first.tag, guestId: second.ownerId },
  ]);
  expect((await server.send(editCard, { tag: 'AFTER', ownerId: first.ownerId })).data.reason).toBe('ownerErased');
});

test("a guest's orders are listed for the guest too, and totalled apart for the host", async () => {
  const [host, guest] = [await addPile(server), await addPile(server)];
  await shareWith(host, guest);
  await (await dial(server, host)).charge(at('08:00'), at('09:00'), 1000);
  await (await dial(server, { ...host, tag: guest.tag })).charge(at('10:00'), at('13:00'), 20_000);
  const guests = { energyWh: 20_000, amountFen: 1960 };
  expect(await server.call(listOrders, { partyId: guest.ownerId })).toMatchObject({
    total: 1,
    totals: guests,
    guestTotals: { amountFen: 0 },
  });
  expect(await server.call(listOrders, { partyId: host.ownerId })).toMatchObject({
    total: 2,
    totals: { amountFen: 2018 },
    guestTotals: guests,
  });
});

test("a card is known however its pile decorates the chip's id, and a stranger's is not", async () => {
  const pile = await addPile(server, { plugAndCharge: false });
  await server.call(editCard, { tag: '04AB12CD', ownerId: pile.ownerId });
  const link = await dial(server, { ...pile, tag: '04:ab:12:cd' });
  const same = [
    '04 AB 12 CD',
    '04-AB-12-CD',
    '0x04AB12CD',
    '4AB12CD',
    '04AB12CD'.padStart(20, '0'),
    '04AB12CD'.padEnd(20, '0'),
  ];
  for (const tag of same) expect([tag, await verdict(link, tag)]).toEqual([tag, 'Accepted']);
  for (const tag of ['04AB12CE', '04AB12CD00', 'AB12CD'])
    expect([tag, await verdict(link, tag)]).toEqual([tag, 'Invalid']);
  await link.charge(at('10:00'), at('11:00'), 5000);
  expect(await ordersOf(server, pile)).toMatchObject([{ startMethod: 'card', flags: [] }]);
});
