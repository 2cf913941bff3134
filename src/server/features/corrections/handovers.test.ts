import { afterAll, expect, test } from 'vitest';
import { editDepartment } from '../../../contract/accounts/departments';
import { editRole } from '../../../contract/accounts/roles';
import { correctOrder, listOrderChanges } from '../../../contract/corrections/corrections';
import * as api from '../../../contract/corrections/handovers';
import { eraseOwner } from '../../../contract/owners/privacy';
import { retirePile, transferPile } from '../../../contract/piles/pile-life';
import { getPile } from '../../../contract/piles/piles';
import { getPileTimeline } from '../../../contract/reports/pile-timeline';
import { editShare } from '../../../contract/shares/shares';
import { addPile, at, dial, ordersOf, TEST_DAY } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const reason = 'A slip';
const ALWAYS = { validFrom: TEST_DAY, from: '00:00', to: '24:00', serviceFee: '0.4', platformPercent: 10 };
const timeline = async (pile) => (await server.call(getPileTimeline, pile)).list;
const lastHandover = async (pile) => (await timeline(pile)).find(({ handover }) => handover).handover.id;
const ownerIds = async (pile) => (await ordersOf(server, pile)).map(({ ownerId }) => ownerId);

/** A pile that has charged without a card from 8, 10 and 12 o'clock, and someone to sell it to. */
async function charged() {
  const [pile, buyer] = [await addPile(server), await addPile(server)];
  const link = await dial(server, { ...pile, tag: '' });
  for (const [index, hour] of ['08', '10', '12'].entries()) {
    await link.stop(await link.start(at(`${hour}:00`), index * 1000), at(`${hour}:30`), index * 1000 + 1000);
  }
  const sale = (clock) => ({ code: pile.code, toOwnerId: buyer.ownerId, effectiveAt: at(clock), reason });
  return { pile, link, sale, seller: pile.ownerId, buyer: buyer.ownerId, buyersTag: buyer.tag };
}

test('a new pile is transferred as of a past time, with its effect shown first and kept in the history', async () => {
  const { pile, link, sale, seller, buyer } = await charged();
  expect((await server.send(api.previewTransfer, { ...sale('11:00'), reason: null })).data.fields).toHaveProperty(
    'reason',
  );
  const stale = await server.call(api.previewTransfer, sale('11:00'));
  expect(stale).toMatchObject({ orders: 1, list: [{ before: { payerId: seller }, after: { payerId: buyer } }] });
  expect(await ownerIds(pile)).toEqual([seller, seller, seller]);

  const orderId = await link.charge(at('14:00'), at('15:00'), 1000);
  expect((await server.send(transferPile, { ...sale('11:00'), shown: stale.digest })).data.reason).toBe(
    'figuresChanged',
  );
  const { digest } = await server.call(api.previewTransfer, sale('11:00'));
  await server.call(transferPile, { ...sale('11:00'), shown: digest });
  expect(await ownerIds(pile)).toEqual([seller, seller, buyer, buyer]);
  expect((await server.call(listOrderChanges, { orderId })).list).toMatchObject([{ kind: 'transfer', reason }]);
  expect((await timeline(pile)).map(({ title }) => title.split(' ')[0])).toEqual(['Transferred:', 'Bound']);
});

test('a guest still owes for the charges that a transfer is dated back over, and after it is undone', async () => {
  const { pile, sale, seller, buyer, buyersTag } = await charged();
  const guest = await addPile(server);
  for (const guestId of [guest.ownerId, buyer])
    await server.call(editShare, { ...ALWAYS, pileCode: pile.code, guestId });
  const link = await dial(server, { ...pile, tag: guest.tag });
  await link.charge(at('13:00'), at('14:00'), 10_000);
  await link.stop(await link.start(at('14:00'), 0, { idTag: buyersTag }), at('15:00'), 10_000);
  expect((await server.call(api.previewTransfer, sale('12:45'))).notes).toEqual([
    expect.stringMatching(/^Takes effect: .* 12:45$/),
    expect.stringContaining('Guests still pay'),
    expect.stringMatching(/^Sharing with .* ends$/),
    expect.stringMatching(/sharing: is owed ¥[\d.]+ → (settled|is owed)/),
    expect.stringMatching(/sharing: .* → is owed ¥/),
  ]);
  await server.call(transferPile, sale('12:45'));
  await link.charge(at('15:00'), at('16:00'), 10_000);

  const owed = (guestId, ownerId) => ({ guestId, ownerId, amountFen: guestId ? 980 : 580, flags: [] });
  const later = async () => (await ordersOf(server, pile)).slice(3);
  expect(await later()).toMatchObject([owed(guest.ownerId, buyer), owed(null, buyer), owed(guest.ownerId, buyer)]);
  expect((await link.call('Authorize', { idTag: guest.tag })).idTagInfo.status).toBe('Invalid');

  const { notes } = await server.call(api.undoHandover, { id: await lastHandover(pile), reason });
  expect(notes).toContainEqual(expect.stringMatching(/^Sharing with .* does not come back$/));
  expect(await later()).toMatchObject([owed(guest.ownerId, seller), owed(buyer, seller), owed(guest.ownerId, seller)]);
});

test('a transfer is given another date, either way, between its neighbours and not within a charge', async () => {
  const { pile, sale, seller, buyer } = await charged();
  await server.call(transferPile, sale('11:00'));
  const id = await lastHandover(pile);
  await server.call(retirePile, { code: pile.code, reason, effectiveAt: at('20:00') });
  const redate = (clock, more) => server.send(api.redateHandover, { id, effectiveAt: at(clock), reason, ...more });
  const refusals = [];
  for (const clock of ['11:00', '10:15', '21:00']) refusals.push((await redate(clock)).data.reason);
  expect(refusals).toEqual(['nothingToCorrect', 'impossibleDate', 'impossibleDate']);
  expect((await redate('10:45', { id: await lastHandover(pile) })).msg).toContain('before the last change');
  expect((await server.send(api.undoHandover, { id, reason })).data.reason).toBe('handoverFixed');

  expect((await redate('09:00', { shown: 'another' })).data.reason).toBe('figuresChanged');
  expect((await redate('09:00')).data.orders).toBe(1);
  expect(await ownerIds(pile)).toEqual([seller, buyer, buyer]);
  await redate('13:00');
  expect(await ownerIds(pile)).toEqual([seller, seller, seller]);
  const entries = await timeline(pile);
  expect(entries[0]).toMatchObject({
    title: expect.stringContaining('Corrected the date of "Transferred'),
    details: [`${TEST_DAY} 09:00 → ${TEST_DAY} 13:00`, reason],
  });
  expect(entries.find(({ handover }) => handover?.id === id).details).toContain('Closing reading 3.000 kWh');
});

test('undoing a retirement gives the pile and its orders back, but not an order whose payer staff chose', async () => {
  const { pile, link, seller, buyer } = await charged();
  const [, , chosen] = await ordersOf(server, pile);
  await server.call(correctOrder, { id: chosen.id, payerId: buyer, reason });
  await server.call(retirePile, { code: pile.code, reason, effectiveAt: at('09:00') });
  await link.charge(at('14:00'), at('15:00'), 1000);
  expect(await ownerIds(pile)).toEqual([seller, null, buyer, null]);

  const undoing = { id: await lastHandover(pile), reason };
  const { digest, orders } = await server.call(api.previewUndoing, undoing);
  await server.call(api.undoHandover, { ...undoing, shown: digest });
  expect([orders, ...(await ownerIds(pile))]).toEqual([2, seller, seller, buyer, seller]);
  expect((await ordersOf(server, pile))[3].flags).toEqual([]);
  expect(await server.call(getPile, pile)).toMatchObject({ ownerId: seller, retiredAt: null });
  expect((await link.call('Authorize', { idTag: pile.tag })).idTagInfo.status).toBe('Accepted');
  expect((await timeline(pile))[0]).toMatchObject({ title: 'Undid "Retired"', by: 'admin' });
  expect((await server.send(api.undoHandover, undoing)).code).toBe(404);
});

test('a wrong first owner is undone, and the right one covers all the charges', async () => {
  const { pile, buyer } = await charged();
  await server.call(api.undoHandover, { id: await lastHandover(pile), reason });
  await server.call(transferPile, { code: pile.code, toOwnerId: buyer });
  expect(await ownerIds(pile)).toEqual([buyer, buyer, buyer]);
});

test('mending takes both permissions and the pile in scope, and gives nothing back to an erased owner', async () => {
  const { pile, sale, seller } = await charged();
  const { id: departmentId } = await server.call(editDepartment, { name: 'Elsewhere' });
  async function staff(role, btnRolesCheckedList, limitedToDepartment = false) {
    await server.call(editRole, { role, btnRolesCheckedList, limitedToDepartment });
    return server.addUser([role], departmentId);
  }
  const clerk = await staff('Clerk', ['write:pile']);
  expect(await clerk.call(api.previewTransfer, sale('11:00'))).toMatchObject({ orders: 1, list: [] });
  await clerk.call(transferPile, sale('11:00'));

  const undoing = { id: await lastHandover(pile), reason };
  const others = [
    clerk,
    await staff('Biller', ['correct:order']),
    await staff('Local', ['correct:order', 'write:pile'], true),
  ];
  expect(
    (await Promise.all(others.map((user) => user.send(api.undoHandover, undoing)))).map(({ code }) => code),
  ).toEqual([403, 403, 404]);
  await server.call(eraseOwner, { id: seller, reason });
  expect((await server.send(api.undoHandover, undoing)).data.reason).toBe('ownerErased');
});
