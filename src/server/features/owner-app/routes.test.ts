import { afterAll, expect, test, vi } from 'vitest';
import { addDays, dayOf, instantAt, MINUTE_MS } from '../../../calendar/business-time';
import * as account from '../../../contract/owner-app/account';
import * as bills from '../../../contract/owner-app/bills';
import * as piles from '../../../contract/owner-app/piles';
import * as service from '../../../contract/owner-app/service';
import * as sharing from '../../../contract/owner-app/sharing';
import { editCard } from '../../../contract/owners/cards';
import { retirePile } from '../../../contract/piles/pile-life';
import { getPileSchedule } from '../../../contract/power/schedules';
import { listCalls } from '../../../contract/service-desk/calls';
import { listDebts } from '../../../contract/shares/ledger';
import { passTime } from '../../testing/test-clock';
import { ANY_TIME, appOf, formWithPicture } from '../../testing/test-owners';
import { addPile, at, dial } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';
import { addPileOf, logInYkc } from '../../testing/test-ykc';
import { runServerPlans } from '../power/server-plans';
import { missedPlanWatch, tellOfFaults } from './watchers';

const server = await startTestServer({ ykcPort: '0' });
afterAll(server.close);

const { zone } = server.app;
const inMinutes = (minutes) => new Date(Date.now() + minutes * MINUTE_MS).toISOString();
const plugOf = async (app, { code }) => (await app.call(piles.piles)).list.find((pile) => pile.code === code)?.plugs[0];
const noticesOf = async (app) => (await app.call(account.notices)).list.map(({ text }) => text);
const report = (link, status, errorCode = 'NoError') =>
  link.call('StatusNotification', { connectorId: 1, status, errorCode });
const passTimeTo = (minute) => passTime(instantAt(addDays(dayOf(Date.now(), zone), 1), minute, zone) - Date.now());

// Slowly enough to stay within an owner's rate limit.
const eventually = (read) => expect.poll(read, { interval: 250 });

async function shared(offer) {
  const [pile, other] = [await addPile(server), await addPile(server)];
  const [host, guest, link] = [await appOf(server, pile), await appOf(server, other), await dial(server, pile)];
  await report(link, 'Available');
  const { token: pass } = await host.call(sharing.invite, { code: pile.code, offer: { ...ANY_TIME, ...offer } });
  await guest.call(sharing.acceptInvite, { pass });
  async function startByPhone() {
    link.received.length = 0;
    await guest.call(piles.command, { code: pile.code, action: 'start' });
    const idTag = await vi.waitFor(
      () => link.received.find(({ action }) => action === 'RemoteStartTransaction').payload.idTag,
      20_000,
    );
    return link.start(inMinutes(0), 0, { idTag });
  }
  return { pile, other, host, guest, link, pass, startByPhone };
}

test('a guest charges by phone, is stopped by what they owe, pays directly, and the host can undo that', async () => {
  const { pile, other, host, guest, link, pass, startByPhone } = await shared({ unpaidLimitFen: 50 });
  expect((await guest.send(sharing.acceptInvite, { pass })).data.reason).toBe('passExpired');
  const id = await startByPhone();
  await link.stop(id, inMinutes(6), 1000);
  const { amountFen, platformFen } = await host.call(bills.order, { id });
  expect(platformFen).toBe(4);
  await eventually(() => noticesOf(guest)).toContain(`Pay your host ¥${(amountFen / 100).toFixed(2)}`);
  expect(await plugOf(guest, pile)).toMatchObject({ state: 'owesTooMuch', press: 'openSharing' });
  expect((await guest.send(piles.command, { code: pile.code, action: 'start' })).data.reason).toBe('unpaidLimit');
  expect((await link.call('Authorize', { idTag: other.tag })).idTagInfo.status).not.toBe('Accepted');

  const due = { orderIds: [id], shownFen: amountFen };
  expect((await guest.send(sharing.claimPaid, { ...due, shownFen: 1 })).data.reason).toBe('figuresChanged');
  await guest.call(sharing.claimPaid, due);
  expect((await host.call(sharing.sharing)).debts).toMatchObject([{ role: 'host', orders: [{ isClaimed: true }] }]);
  await host.call(sharing.confirmPaid, due);
  const after = await host.call(sharing.sharing);
  expect(after).toMatchObject({ debts: [], platformDueFen: 4, received: [{ amountFen }] });
  expect((await server.call(listDebts, { orderId: id })).list).toMatchObject([
    { role: 'host', owesFen: 4, ground: 'partDue' },
  ]);
  expect((await plugOf(guest, pile)).press).toBe('start');

  await host.call(sharing.undoPaid, after.received[0]);
  expect(await host.call(sharing.sharing)).toMatchObject({
    platformDueFen: 0,
    received: [],
    debts: [{ orders: [{ dueFen: amountFen, isClaimed: false }] }],
  });
});

test("family charge on the owner's bill, and after the share's end can only stop their charge", async () => {
  const { pile, host, guest, link, startByPhone } = await shared({ isFamily: true, serviceFee: '0' });
  const { code } = pile;
  const id = await startByPhone();
  await host.call(sharing.endSharing, (await host.call(sharing.sharing)).shares[0]);
  expect((await guest.send(piles.command, { code, action: 'start' })).data.reason).toBe('outsideHours');
  await guest.call(piles.command, { code, action: 'stop' });
  await link.stop(id, inMinutes(6), 1000);
  expect([(await host.call(bills.order, { id })).role, (await guest.call(bills.order, { id })).role]).toEqual([
    'own',
    'family',
  ]);
  expect([await plugOf(guest, pile), (await host.call(sharing.sharing)).debts]).toEqual([undefined, []]);
});

test("a guest starts at the fee that they saw, and it holds to the charge's end", async () => {
  const { pile, host, guest, startByPhone } = await shared({ serviceFee: '0.30' });
  const shown = async () => (await guest.call(piles.piles)).list.find(({ code }) => code === pile.code);
  const start = { code: pile.code, action: 'start', shownFee: '0.20' };
  expect((await guest.send(piles.command, start)).data.reason).toBe('figuresChanged');
  const { fee, prices, hostName } = await shown();
  await startByPhone();
  const [share] = (await host.call(sharing.sharing)).shares;
  await host.call(sharing.editGuest, { ...share, offer: { ...share.offer, serviceFee: '5' } });
  await host.call(sharing.endSharing, share);
  expect(await shown()).toMatchObject({ fee, prices, hostName, role: 'guest' });
});

test.for([
  [{ isFamily: true, serviceFee: '0' }, 0],
  [{ isFamily: false }, 1],
])("only a neighbour's hours are open whatever the plan says: %o", async ([offer, guestWindows]) => {
  const { pile, host } = await shared(offer);
  const plan = { kind: 'target', energyKwh: 20, pluggedInBy: '06:00', readyBy: '07:00', weekdays: [1] };
  await host.call(piles.setPlan, { code: pile.code, plan });
  const shown = (await host.call(piles.piles)).list[0].plan;
  expect(shown.guestWindows).toHaveLength(guestWindows);
  expect(shown.shortWh).toBeCloseTo(20_000 - 0.95 * 11_000, -1);
  expect((await server.call(getPileSchedule, pile)).schedule.windows).toHaveLength(1 + guestWindows);
});

test('a guest hears that their share ended with the pile', async () => {
  const { pile, guest } = await shared();
  await server.call(retirePile, { code: pile.code, reason: '拆除' });
  expect(await noticesOf(guest)).toContain(`A share has ended (${pile.code})`);
});

test('a fault that has already cleared is told too', async () => {
  const pile = await addPile(server);
  const [app, link] = [await appOf(server, pile), await dial(server, pile)];
  await report(link, 'Faulted', 'GroundFailure');
  expect((await plugOf(app, pile)).advice).toMatch(/Do not use it/);
  await report(link, 'Available');
  await tellOfFaults(server.app);
  expect(await noticesOf(app)).toEqual([expect.stringMatching(/^Fault/)]);
});

test("the host's charge is only 'in use' to a guest, who cannot stop it", async () => {
  const { pile, guest, link } = await shared();
  await link.start(inMinutes(0), 0);
  await report(link, 'Charging');
  expect(await plugOf(guest, pile)).toMatchObject({ state: 'busy', charge: null, mayStop: false, press: null });
  expect((await guest.send(piles.command, { code: pile.code, action: 'stop' })).data.reason).toBe('notCharging');
});

test("a command gives the pile's real answer, and an offline pile takes none", async () => {
  const pile = await addPile(server);
  const [app, start] = [await appOf(server, pile), { code: pile.code, action: 'start' }];
  expect((await app.send(piles.command, start)).data.reason).toBe('pileOffline');
  const link = await dial(server, pile);
  link.answers.RemoteStartTransaction = { status: 'Rejected' };
  await report(link, 'Available');
  const asked = await app.call(piles.command, start);
  await eventually(() => app.call(piles.outcome, asked)).toMatchObject({ status: 'rejected' });
});

test('a plan is placed in the valley, says what does not fit, and reaches the pile', async () => {
  const pile = await addPile(server, { ratedKw: 7 });
  const [app, link] = [await appOf(server, pile), await dial(server, pile)];
  await report(link, 'Available');
  const target = { energyKwh: 13.3, pluggedInBy: '20:00', readyBy: '07:00' };
  const preview = await app.call(piles.previewPlan, { code: pile.code, ...target });
  // 13.3 kWh at 0.43, and at the evening's 0.78.
  expect(preview).toMatchObject({ costFen: 572, savingFen: 1037 - 572, shortWh: 0 });
  expect((await app.call(piles.previewPlan, { code: pile.code, ...target, pluggedInBy: '06:00' })).shortWh).toBeCloseTo(
    6650,
    -1,
  );
  await app.call(piles.setPlan, { code: pile.code, plan: { kind: 'target', ...target, weekdays: [1] } });
  await eventually(async () => (await app.call(piles.piles)).list[0].plan).toMatchObject({
    status: 'active',
    windows: [{ weekdays: [1], from: '05:00', to: '07:00' }],
  });
});

test('the valley saves against the cheapest other hour, and a statement goes by the car that is named', async () => {
  const pile = await addPile(server);
  const app = await appOf(server, pile);
  const id = await (await dial(server, pile)).charge(at('01:00'), at('03:00'), 10_000);
  const month = dayOf(Date.parse(at('01:00')), zone).slice(0, 7);
  expect(await app.call(bills.statement, { month })).toMatchObject({
    totalFen: 430,
    valleySavedFen: 150,
    carlessIds: [id],
  });
  const { id: carId } = await app.call(bills.addCar, { plate: '鄂AD00001' });
  await app.call(bills.setCar, { orderIds: [id], carId });
  expect((await app.call(bills.statement, { month, carId })).totalFen).toBe(430);
  for (const far of ['1900-01', '2099-12']) expect((await app.call(bills.statement, { month: far })).totalFen).toBe(0);
});

test('a fault is told once unless that is switched off, and two reports make one repair', async () => {
  const [pile, quiet] = [await addPile(server), await addPile(server)];
  const [app, muted] = [await appOf(server, pile), await appOf(server, quiet)];
  await muted.call(account.choose, { mutedNotices: ['fault'] });
  for (const each of [pile, quiet]) await report(await dial(server, each), 'Faulted', 'GroundFailure');
  for (let round = 0; round < 2; round++) await tellOfFaults(server.app);
  expect([await noticesOf(app), await noticesOf(muted)]).toEqual([[expect.stringMatching(/^Fault/)], []]);
  expect((await plugOf(app, pile)).press).toBe('reportFault');
  const { id } = await app.call(service.reportFault, { code: pile.code, description: '跳闸' });
  expect(await app.call(service.reportFault, { code: pile.code, description: '又跳了' })).toEqual({
    id,
    wasOpen: true,
  });
  await app.call(service.addFaultPhoto, formWithPicture({ id, uploadKey: 'a' }));
  expect((await app.call(service.work)).list).toMatchObject([{ id, photos: [{}], additions: ['又跳了'] }]);
  expect((await plugOf(app, pile)).press).toBe('openRepair');
});

test("an owner unblocks only what they blocked, and a request for erasure stands in the desk's list", async () => {
  const { cardId: id, tag, ownerId } = await addPile(server);
  const app = await appOf(server, { ownerId });
  for (const blocked of [true, false]) await app.call(account.blockCard, { id, blocked });
  await server.call(editCard, { id, tag, ownerId, blocked: true });
  expect((await app.send(account.blockCard, { id, blocked: false })).data.reason).toBe('blockedByStaff');
  for (const isWanted of [true, true]) await app.call(account.askErasure, { isWanted });
  expect((await server.call(listCalls, { ownerId })).list).toMatchObject([{ topic: 'erasure', followUp: 'due' }]);
  await app.call(account.askErasure, { isWanted: false });
  expect((await app.call(account.profile)).erasureAskedAt).toBeNull();
});

test('the server starts a YKC pile when its hours open, and the owner hears of a plan that gave nothing', async () => {
  const pile = await addPileOf(server, 'ykc');
  const app = await appOf(server, pile);
  await app.call(piles.setPlan, { code: pile.code, plan: { kind: 'valley' } });
  await logInYkc(server, pile);
  const { db, commit } = server.app;
  await commit((tx) =>
    tx
      .insertInto('connectors')
      .values({ pileId: pile.id, number: 1, status: 'pluggedIn', reportedAtMs: Date.now() })
      .execute(),
  );
  await commit((tx) => tx.updateTable('piles').set({ status: 'pluggedIn' }).where('id', '=', pile.id).execute());
  const startsSince = (sinceMs) =>
    db
      .selectFrom('commands')
      .select('action')
      .where('pileId', '=', pile.id)
      .where('createdAtMs', '>=', sinceMs)
      .execute();
  passTimeTo(22 * 60);
  const eveningMs = Date.now();
  await runServerPlans(server.app);
  expect(await startsSince(eveningMs)).toEqual([]);
  passTime(80 * MINUTE_MS);
  await runServerPlans(server.app);
  expect((await startsSince(eveningMs))[0]).toEqual({ action: 'start' });
  await missedPlanWatch(server.app)();
  expect(await noticesOf(app)).toEqual([expect.stringMatching(/^Plan did not start/)]);
});
