import { once } from 'node:events';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { addDays, dayOf, MINUTE_MS } from '../../../calendar/business-time';
import { lastDayOfTerm } from '../../../calendar/months';
import { editDepartment } from '../../../contract/accounts/departments';
import { listAlarms } from '../../../contract/alarms/alarms';
import { previewTransfer } from '../../../contract/corrections/handovers';
import { editOwner, listOwners } from '../../../contract/owners/owners';
import { eraseOwner } from '../../../contract/owners/privacy';
import { swapPile, transferPile } from '../../../contract/piles/pile-life';
import { editPile, getPile } from '../../../contract/piles/piles';
import { getPileTimeline } from '../../../contract/reports/pile-timeline';
import { editShare, listShares } from '../../../contract/shares/shares';
import { getStatement } from '../../../contract/statements/statements';
import * as steps from '../../../contract/work-orders/work-order-steps';
import {
  addPhoto,
  editWorkRules,
  getWorkOrder,
  getWorkRules,
  listWorkOrders,
  revealSite,
} from '../../../contract/work-orders/work-orders';
import { addPile, at, dial, ordersOf } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);
afterEach(() => vi.useRealTimers());

const today = dayOf(Date.now(), 'Asia/Shanghai');
const { id: departmentId } = await server.call(editDepartment, { name: 'Installer' });
const SITE = { regionCode: '420106', address: '青禾街12号梧桐里 B1-031', parking: 'underground' };
const APPLICATION = { ...SITE, contactName: '周明远', phone: '13912345678', vin: 'LGXCE4CB0P0000001' };
const PASSING = { earthOhm: 2, leakagePassed: true, trialPassed: true };

const detail = (id) => server.call(getWorkOrder, { id });
const dispatch = (id, more) =>
  server.call(steps.dispatchWorkOrder, { id, departmentId, deadline: addDays(today, 7), ...more });

let applicants = 0;

async function surveyed(application = {}) {
  const contactName = `周明远${++applicants}`;
  const { id } = await server.call(steps.openInstallation, { ...APPLICATION, contactName, ...application });
  await dispatch(id);
  await server.call(steps.recordSurvey, { id, supply: 'homeMeter', cableM: 42 });
  return id;
}

function photoForm(id, content) {
  const form = new FormData();
  form.set('id', String(id));
  form.set('file', new Blob([content]), 'site.jpg');
  return form;
}
const JPEG = Buffer.from('ffd8ffe000104a464946', 'hex');

test('an installation runs from its application to a bound pile with both warranties', async () => {
  const wrong = await server.send(steps.openInstallation, { ...APPLICATION, vin: 'LGXCE4CB0P0000002' });
  expect(wrong.data.fields.vin).toContain('check digit (character 9) is 0');
  const id = await surveyed();
  expect(await detail(id)).toMatchObject({
    stage: 'install',
    quoteFen: 72_000,
    phone: '139****5678',
    address: '青禾街1****',
  });

  const mounted = { id, pileCode: 'NEW001', cableM: 43.5 };
  const { password } = await server.call(steps.recordInstallation, mounted);
  expect(await server.call(steps.recordAcceptance, { id, ...PASSING, earthOhm: 6 })).toEqual({ failed: ['earth'] });
  const { pileId, ownerId, stage } = await detail(id);
  expect([stage, (await server.call(getPile, { id: pileId })).ownerId]).toEqual(['install', null]);

  expect(await server.call(steps.recordInstallation, mounted)).toEqual({});
  await (await dial(server, { code: 'NEW001', tag: '' }, { key: password })).charge(at('10:00'), at('10:10'), 1000);
  expect(await server.call(steps.recordAcceptance, { id, ...PASSING })).toEqual({ failed: [] });
  expect(await server.call(getPile, { id: pileId })).toMatchObject({ ownerId, departmentId, installedOn: today });
  expect(await ordersOf(server, { code: 'NEW001' })).toMatchObject([
    { ownerId, amountFen: 58, flags: ['trialCharge'] },
  ]);
  const statement = await server.call(getStatement, { ownerId, month: at('10:00').slice(0, 7) });
  expect(statement.lines).toMatchObject([{ amountFen: 58, trial: true }]);
  expect(await detail(id)).toMatchObject({
    stage: 'done',
    feeFen: 81_000,
    warranties: [
      { cover: 'device', firstDay: today, lastDay: lastDayOfTerm(today, 4), inForce: true },
      { cover: 'works', firstDay: today, lastDay: lastDayOfTerm(today, 2), inForce: true },
    ],
  });

  const again = await server.send(steps.recordInstallation, { ...mounted, id: await surveyed(), pileCode: 'new001' });
  expect(again).toMatchObject({ code: 409, data: { fields: { pileCode: expect.stringContaining('already in use') } } });
});

test('a stage changes only along its allowed steps, and a quote outlives a change of the rules', async () => {
  const id = await surveyed();
  const rules = { packageM: 30, fenPerMetre: 6000, deviceYears: 4, worksYears: 2 };
  await server.call(editWorkRules, { ...rules, packageM: 40 });
  expect([(await detail(id)).quoteFen, (await detail(await surveyed())).quoteFen]).toEqual([72_000, 12_000]);
  await server.call(editWorkRules, rules);

  expect((await server.send(steps.recordAcceptance, { id, ...PASSING })).code).toBe(409);
  expect((await server.send(steps.recordRepair, { id, note: 'x' })).code).toBe(409);
  await server.call(steps.recordInstallation, { id, pileCode: 'FREED', cableM: 20 });
  await server.call(steps.cancelWorkOrder, { id, reason: 'withdrawn' });
  expect((await server.send(steps.recordAcceptance, { id, ...PASSING })).code).toBe(409);
  await server.call(steps.recordInstallation, { id: await surveyed(), pileCode: 'FREED', cableM: 20 });
});

test('a key whose reply was lost is made again, until the pile has used it', async () => {
  const id = await surveyed();
  await server.call(steps.recordInstallation, { id, pileCode: 'LOSTKEY', cableM: 20 });
  const { password } = await server.call(steps.renewKey, { id });
  await (await dial(server, { code: 'LOSTKEY', tag: '' }, { key: password })).call('Heartbeat', {});
  await expect.poll(async () => (await detail(id)).canRenewKey).toBe(false);
  expect((await server.send(steps.renewKey, { id })).data.reason).toBe('keyInUse');
});

test('a pause stops the deadline', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const { id } = await server.call(steps.openInstallation, APPLICATION);
  await dispatch(id, { deadline: today });
  const due = async () => (await server.call(listWorkOrders, { urgency: 'due' })).list.map((order) => order.id);
  const before = await detail(id);
  expect(await due()).toEqual([id]);

  await server.call(steps.pauseWorkOrder, { id, reason: 'The owner is away' });
  vi.setSystemTime(Date.now() + 20 * MINUTE_MS);
  expect(await detail(id)).toMatchObject({ urgency: 'paused', remainingMs: before.remainingMs });
  expect(await due()).toEqual([]);
  expect((await server.send(steps.recordSurvey, { id, supply: 'newMeter', cableM: 9 })).msg).toContain('paused');

  await server.call(steps.resumeWorkOrder, { id });
  const after = await detail(id);
  expect(after.remainingMs).toBe(before.remainingMs);
  expect(Date.parse(after.deadlineAt) - Date.parse(before.deadlineAt)).toBe(20 * MINUTE_MS);
});

test("an installer sees only its department's work orders", async () => {
  const role = {
    name: 'Fitter',
    permissions: '["read:workOrder","write:workOrder","review:workOrder"]',
    limitedToDepartment: 1,
    createdAtMs: 0,
  };
  await server.app.commit((tx) => tx.insertInto('roles').values(role).execute());
  const own = await server.call(editDepartment, { name: 'Another installer' });
  const fitter = await server.addUser(['Fitter'], own.id);
  const [theirs, others] = [await surveyed(), await surveyed()];
  expect(
    (await server.send(steps.dispatchWorkOrder, { id: others, departmentId, assigneeId: fitter.id, deadline: today }))
      .code,
  ).toBe(400);
  await dispatch(theirs, { departmentId: own.id, assigneeId: fitter.id });

  expect((await fitter.call(listWorkOrders)).list).toMatchObject([{ id: theirs, assigneeName: fitter.username }]);
  expect((await fitter.send(getWorkOrder, { id: others })).code).toBe(404);
  expect((await fitter.send(addPhoto, photoForm(others, JPEG))).code).toBe(404);
  expect((await fitter.send(steps.dispatchWorkOrder, { id: theirs, departmentId, deadline: today })).code).toBe(403);
  const reassign = (days) =>
    fitter.send(steps.dispatchWorkOrder, { id: theirs, departmentId: own.id, deadline: addDays(today, days) });
  expect([(await reassign(30)).code, (await reassign(7)).code]).toEqual([403, 200]);
  expect((await fitter.send(revealSite, { id: theirs, reason: 'visit' })).code).toBe(403);
  const stock = { protocol: 'ocpp1.6', ratedKw: 7 };
  await server.call(editPile, { ...stock, code: 'FIT001' });
  await server.call(editPile, { ...stock, code: 'RIVAL', departmentId });
  const rivals = await fitter.send(steps.recordInstallation, { id: theirs, pileCode: 'RIVAL', cableM: 30 });
  expect(rivals.msg).toContain("another department's stock");
  await fitter.call(steps.recordInstallation, { id: theirs, pileCode: 'FIT001', cableM: 30 });
  await fitter.call(steps.recordAcceptance, { id: theirs, ...PASSING, earthOhm: 4 });
  expect((await detail(theirs)).stage).toBe('done');
});

test('an alarm opens a repair, and a swap keeps owner and history but refuses the old device', async () => {
  const pile = await addPile(server, { installedOn: addDays(today, -3 * 365) });
  const old = await dial(server, pile);
  await old.stop(await old.start(at('10:00'), 5_200_300), at('12:00'), 5_210_300);
  await old.start(at('13:00'), 5_210_300);
  for (const errorCode of ['GroundFailure', 'PowerMeterFailure']) {
    await old.call('StatusNotification', {
      connectorId: errorCode === 'GroundFailure' ? 0 : 1,
      status: 'Faulted',
      errorCode,
    });
  }
  const { list: alarms } = await server.call(listAlarms, { pileId: pile.id });
  const repairFor = async (cause) =>
    (await server.call(steps.openRepairFromAlarm, { alarmId: alarms.find((alarm) => alarm.cause === cause).id })).id;
  expect(await detail(await repairFor('leakage'))).toMatchObject({ cover: 'works', coveredUntil: null });
  const id = await repairFor('meter');
  expect(await repairFor('meter')).toBe(id);
  expect(await detail(id)).toMatchObject({ kind: 'repair', cover: 'device', coveredUntil: expect.any(String) });

  await dispatch(id);
  const done = { id, note: 'Dead meter', swap: { closingWh: 5_210_300, openingWh: 400 } };
  expect((await server.send(steps.recordRepair, { ...done, feeFen: 100 })).msg).toContain('under warranty is free');
  expect((await (await server.addUser(['Editor'])).send(steps.recordRepair, done)).code).toBe(403);
  const cutOff = once(old.socket, 'close');
  const { password } = await server.call(steps.recordRepair, done);
  await cutOff;
  await expect(dial(server, pile)).rejects.toThrow('401');

  const fresh = await dial(server, pile, { key: password });
  await fresh.sample(-1, at('14:00'), { value: '400' });
  await fresh.stop(await fresh.start(at('15:00'), 400), at('16:00'), 5400);
  const orders = [10_000, 0, 5000].map((energyWh) => ({ energyWh, ownerId: pile.ownerId }));
  expect(await ordersOf(server, pile)).toMatchObject(orders);
  const { list } = await server.call(getPileTimeline, pile);
  expect(new Set(list.map(({ kind }) => kind))).toEqual(new Set(['swap', 'workOrder', 'alarm', 'owner', 'warranty']));
  expect(list.find(({ kind }) => kind === 'swap').details).toEqual(['Old meter 5,210.300 kWh', 'New meter 0.400 kWh']);
});

test('a move keeps both sites, ends the shares and starts the works warranty anew', async () => {
  const [pile, guest] = [
    await addPile(server, { address: '旧城路1号院地下车库', installedOn: '2020-01-01' }),
    await addPile(server),
  ];
  const hours = { validFrom: today, from: '09:00', to: '17:00', serviceFee: '0.4', platformPercent: 10 };
  await server.call(editShare, { ...hours, pileCode: pile.code, guestId: guest.ownerId });
  const { id } = await server.call(steps.openMove, { ...SITE, pileCode: pile.code });
  expect((await server.send(steps.openMove, { ...SITE, pileCode: pile.code })).code).toBe(409);
  await dispatch(id);
  await server.call(steps.recordSurvey, { id, supply: 'newMeter', cableM: 10 });
  expect((await server.send(steps.recordInstallation, { id, cableM: 10 })).data.fields).toHaveProperty('gridAccount');
  await server.call(steps.recordInstallation, { id, cableM: 10, gridAccount: '4201000012345' });
  await server.call(steps.recordAcceptance, { id, ...PASSING, closingWh: 1234 });

  expect(await server.call(getPile, pile)).toMatchObject({
    ownerId: pile.ownerId,
    regionCode: '420106',
    installedOn: '2020-01-01',
  });
  expect((await server.call(listShares, { pileId: pile.id })).list).toMatchObject([{ status: 'ended' }]);
  const { list, warranties } = await server.call(getPileTimeline, pile);
  expect(list.filter(({ kind }) => kind === 'site').map(({ details }) => details)).toEqual([
    ['湖北省 武汉市 武昌区 青禾街1****', 'Closing reading 1.234 kWh'],
    ['旧城路****'],
  ]);
  expect(warranties).toMatchObject([{ inForce: false }, { inForce: true, firstDay: today }]);
});

test('personal data is masked, revealed on the record, and erased with its owner', async () => {
  const id = await surveyed({ contactName: '欧阳清远', phone: '13987654321', address: '听涛路77号海棠湾' });
  await server.call(steps.recordInstallation, {
    id,
    pileCode: 'PRIV01',
    cableM: 5,
    gridAccount: '4209988776655',
    note: 'Call 13987654321',
  });
  expect((await server.send(addPhoto, photoForm(id, '<svg/>'))).code).toBe(400);
  await server.call(addPhoto, photoForm(id, JPEG));
  const shown = await detail(id);
  await server.call(steps.editSite, { id, phone: shown.phone, address: shown.address, hasConsent: true });
  expect(await server.call(revealSite, { id, reason: 'visit' })).toEqual({
    phone: '13987654321',
    address: '听涛路77号海棠湾',
    gridAccount: '4209988776655',
  });
  const stored = async (table) => JSON.stringify(await server.app.db.selectFrom(table).selectAll().execute());
  expect(JSON.stringify(shown) + (await stored('systemLog'))).not.toMatch(/87654321|海棠湾|99887766/);

  const erase = () => server.send(eraseOwner, { id: shown.ownerId, reason: 'asked' });
  expect((await erase()).msg).toContain('still open');
  await server.call(steps.recordAcceptance, { id, ...PASSING });
  expect((await erase()).code).toBe(200);
  for (const table of ['workOrders', 'workOrderEvents', 'pileSites'])
    expect(await stored(table)).not.toMatch(/欧阳|87654321|海棠湾|99887766/);
  expect((await fetch(`${server.url}/${shown.photos[0].url}`)).status).toBe(404);
});

const idsOfOwners = async (phone) => (await server.call(listOwners, { phone })).list.map(({ id }) => id);

test('a repeated application updates the open one, and the console is warned of it and of a twin owner', async () => {
  const application = { ...APPLICATION, phone: '13900007001' };
  const { id } = await server.call(steps.openInstallation, application);
  const again = { ...application, phone: '+86 139-0000-7001', address: '青禾街１２号梧桐里b1-031', hasConsent: true };
  expect(
    (await server.send(steps.openInstallation, { ...again, allowRepeat: false })).data.fields.allowRepeat,
  ).toContain(`installation ${id} at this address`);
  expect(await server.call(steps.openInstallation, again)).toEqual({ id });
  expect(await detail(id)).toMatchObject({ hasConsent: true, events: [{ kind: 'open' }, { kind: 'editSite' }] });

  const elsewhere = await server.call(steps.openInstallation, { ...application, address: '听涛路1号' });
  expect(elsewhere.id).not.toBe(id);
  expect((await server.call(listOwners, { phone: '13900007001' })).list).toMatchObject([{ carCount: 1 }]);

  const twin = { name: application.contactName, phone: application.phone, allowTwin: false };
  expect((await server.send(editOwner, twin)).data.reason).toBe('ownerExists');
  await server.call(editOwner, { ...twin, allowTwin: true });
  const [second] = await idsOfOwners(application.phone);
  await server.call(editOwner, { ...twin, id: second, note: 'Her father' });
});

test.each(['cancelled', 'replaced'])(
  "the charges at a site where the pile was %s are not its next owner's",
  async (fate) => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const pileCode = `BACK-${fate}`;
    const first = await surveyed();
    const { password } = await server.call(steps.recordInstallation, { id: first, pileCode, cableM: 20 });
    const link = await dial(server, { code: pileCode, tag: '' }, { key: password });
    const minutesOn = (minutes) => vi.setSystemTime(Date.now() + minutes * MINUTE_MS) && new Date().toISOString();
    const charge = () => link.charge(minutesOn(1), minutesOn(1), 100);
    await charge();
    if (fate === 'cancelled') await server.call(steps.cancelWorkOrder, { id: first, reason: 'withdrawn' });
    else {
      await server.call(steps.recordAcceptance, { id: first, ...PASSING, trialPassed: false });
      await server.call(steps.recordInstallation, { id: first, pileCode: 'SPARE', cableM: 20 });
    }
    await charge();

    const id = await surveyed();
    await server.call(steps.recordInstallation, { id, pileCode, cableM: 20 });
    await charge();
    const offline = [minutesOn(1), minutesOn(1)];
    await server.call(steps.recordAcceptance, { id, ...PASSING });
    await link.charge(...offline, 100);
    await charge();
    const { ownerId } = await detail(id);
    const [nobodys, trial] = [
      { ownerId: null, flags: [] },
      { ownerId, flags: ['trialCharge'] },
    ];
    expect(await ordersOf(server, { code: pileCode })).toMatchObject([
      nobodys,
      nobodys,
      trial,
      trial,
      { ownerId, flags: [] },
    ]);
  },
);

test('a registered pile takes the power and protocol that the installer enters, and keeps those left out', async () => {
  const pile = await addPile(server, { code: '00420100000009', protocol: 'ykc', password: null, ownerId: null });
  const id = await surveyed();
  const mount = async (device) => {
    const reply = await server.call(steps.recordInstallation, { id, pileCode: pile.code, cableM: 20, ...device });
    await server.call(steps.recordAcceptance, { id, ...PASSING, trialPassed: false });
    return { ...reply, ...(await server.call(getPile, pile)) };
  };
  expect(await mount({})).toMatchObject({ protocol: 'ykc', ratedKw: 11 });
  const { password, ...mounted } = await mount({ protocol: 'ocpp1.6', ratedKw: 22 });
  expect(mounted).toMatchObject({ protocol: 'ocpp1.6', ratedKw: 22 });
  await (await dial(server, pile, { key: password })).call('Heartbeat', {});
});

test("a pile's repair goes to its buyer, and the seller's move is cancelled", async () => {
  const [pile, buyer] = [await addPile(server), await addPile(server)];
  const seller = (await server.call(getPile, pile)).ownerName;
  const repair = await server.call(steps.openRepair, {
    pileCode: pile.code,
    cover: 'device',
    description: `${seller}报修`,
  });
  const move = await server.call(steps.openMove, { ...SITE, pileCode: pile.code });
  const transfer = { code: pile.code, toOwnerId: buyer.ownerId };
  expect((await server.call(previewTransfer, transfer)).notes).toEqual([
    'Takes effect: now',
    expect.stringContaining(`repair, work order ${repair.id}`),
    expect.stringContaining('is cancelled'),
  ]);
  await server.call(transferPile, transfer);
  await server.call(eraseOwner, { id: pile.ownerId, reason: 'asked' });

  const contactName = (await server.call(getPile, pile)).ownerName;
  expect(await detail(repair.id)).toMatchObject({
    stage: 'dispatch',
    ownerId: buyer.ownerId,
    contactName,
    description: '****报修',
  });
  expect(await detail(move.id)).toMatchObject({ stage: 'cancelled', ownerId: pile.ownerId });
});

test("a closing reading below the pile's last is refused, unless it is confirmed or the rule is off", async () => {
  const [pile, buyer] = [await addPile(server), await addPile(server)];
  const link = await dial(server, pile);
  await link.stop(await link.start(at('10:00'), 695_400), at('12:00'), 700_400);
  const low = { code: pile.code, closingWh: 1000 };
  const swap = (more) => server.send(swapPile, { ...low, openingWh: 700_400, ...more });
  expect((await swap()).msg).toContain('1 kWh is below the 700.4 kWh');
  expect((await server.send(transferPile, { ...low, toOwnerId: buyer.ownerId })).data.reason).toBe('readingTooLow');
  expect([(await swap({ closingWh: 700_000 })).code, (await swap({ allowOddReading: true })).code]).toEqual([200, 200]);

  await server.call(editWorkRules, { ...(await server.call(getWorkRules)), refuseOddReadings: false });
  expect([(await swap({ allowOddReading: false })).code, (await swap()).code]).toEqual([400, 200]);
});
