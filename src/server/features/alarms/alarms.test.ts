import { afterEach, beforeEach, expect, test } from 'vitest';
import { MINUTE_MS } from '../../../calendar/business-time';
import { listNotices } from '../../../contract/accounts/notices';
import {
  acknowledgeAlarms,
  assignAlarms,
  closeAlarms,
  commentOnAlarm,
  countAlarms,
  editAlarmRules,
  getAlarm,
  listAlarms,
} from '../../../contract/alarms/alarms';
import { getPile } from '../../../contract/piles/piles';
import { addDepartment } from '../../testing/test-department';
import { addPile, dial } from '../../testing/test-pile';
import { startTestServer, type TestServer } from '../../testing/test-server';
import { watchForSilence } from './silence';

let server: TestServer;
beforeEach(async () => {
  server = await startTestServer();
});
afterEach(() => server.close());

const alarms = async (filter = {}) => (await server.call(listAlarms, filter)).list;
const noticesOf = async (client) => (await client.call(listNotices)).list.map(({ notice }) => notice);
const report = (link, errorCode, extra = {}) =>
  link.call('StatusNotification', {
    connectorId: 1,
    errorCode,
    status: errorCode === 'NoError' ? 'Available' : 'Faulted',
    ...extra,
  });

/** Looks as a server would that was up between these minutes from now. */
async function watch(fromMinute, toMinute, startedMinute = fromMinute, baseMs = Date.now()) {
  for (let minute = fromMinute; minute <= toMinute; minute += 4) {
    await watchForSilence(server.app, baseMs + (startedMinute - 1) * MINUTE_MS, baseMs + minute * MINUTE_MS);
  }
}

test('twenty reports are one alarm with a count and one notice, and recovery clears it', async () => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  await link.call('BootNotification', { chargePointVendor: 'V', chargePointModel: 'Nest 7' });
  for (let repeat = 0; repeat < 20; repeat++) await report(link, 'GroundFailure', { vendorErrorCode: 'E07' });

  const [alarm, ...others] = await alarms({ status: 'open', kind: 'fault', model: 'Nest 7' });
  expect(others).toEqual([]);
  expect(alarm).toMatchObject({
    count: 20,
    severity: 'critical',
    title: 'Earth leakage or grounding fault',
    detail: 'GroundFailure · E07',
  });
  expect((await server.send(getAlarm, { id: alarm.id }, { 'accept-language': 'zh' })).data.title).toBe(
    '漏电或接地故障',
  );
  await expect.poll(() => noticesOf(server)).toEqual([expect.stringContaining(`${pile.code}: Earth leakage`)]);

  await report(link, 'NoError');
  expect(await alarms()).toMatchObject([{ status: 'cleared', count: 20 }]);
  expect(await server.call(countAlarms)).toEqual({ open: 0, unacknowledged: 0, critical: 0, mine: 0 });
});

test('a fault that comes and goes stays one alarm, unless someone closed it', async () => {
  const link = await dial(server, await addPile(server));
  for (const code of ['UnderVoltage', 'NoError', 'UnderVoltage', 'NoError', 'UnderVoltage']) await report(link, code);
  const [{ id }] = await alarms();
  expect(await server.call(getAlarm, { id })).toMatchObject({ status: 'unacknowledged', count: 3, relapses: 2 });
  await server.call(closeAlarms, { ids: [id], reason: 'Rewired' });
  await report(link, 'UnderVoltage');
  expect(await alarms()).toMatchObject([
    { status: 'unacknowledged', count: 1 },
    { id, status: 'closed' },
  ]);
});

test('a critical alarm that returns after it was acknowledged is news again, and its history says so', async () => {
  const link = await dial(server, await addPile(server));
  await report(link, 'GroundFailure');
  await expect.poll(() => noticesOf(server)).toHaveLength(1);
  const [{ id }] = await alarms();
  await server.call(acknowledgeAlarms, { ids: [id] });
  await report(link, 'NoError');
  await report(link, 'GroundFailure');

  await expect.poll(() => noticesOf(server)).toHaveLength(2);
  expect(await server.call(countAlarms)).toMatchObject({ open: 1, unacknowledged: 1 });
  expect((await server.call(getAlarm, { id })).turns.map(({ kind }) => kind)).toEqual(['cleared', 'returned']);
});

test('an alarm clears when every connector that reported it is well', async () => {
  const link = await dial(server, await addPile(server));
  const open = async () =>
    (await alarms({ status: 'open' })).map(({ cause, connectors }) => `${cause} ${connectors}`).sort();
  await report(link, 'HighTemperature');
  await report(link, 'HighTemperature', { connectorId: 2 });
  await report(link, 'OtherError', { connectorId: 2, info: 'Emergency stop' });
  await report(link, 'NoError', { connectorId: 0 });
  expect(await open()).toEqual(['emergencyStop 2', 'overheating 1,2']);
  await report(link, 'NoError', { connectorId: 2 });
  expect(await open()).toEqual(['overheating 1']);
});

test('only time in which the server was up counts as offline, and a pile that never connected is not missed', async () => {
  await addPile(server);
  const [gone, back] = [await addPile(server), await addPile(server)];
  for (const pile of [gone, back]) await (await dial(server, pile)).call('Heartbeat', {});
  await server.restart();
  await (await dial(server, back)).call('Heartbeat', {});

  await watch(0, 60);
  await watch(3000, 3056);
  expect(await alarms()).toEqual([]);
  await watch(3060, 3080, 3000);
  expect(await alarms()).toMatchObject([{ pileCode: gone.code, kind: 'offline', count: 1, status: 'unacknowledged' }]);
  await (await dial(server, gone)).call('Heartbeat', {});
  expect(await alarms()).toMatchObject([{ status: 'cleared' }]);
});

test('a power cut is one notice, and a closed offline alarm stays closed', async () => {
  await server.call(editAlarmRules, { offlineMinutes: 10, stuckMinutes: 60 });
  for (let count = 0; count < 5; count++) {
    const pile = await addPile(server);
    const link = await dial(server, pile);
    await link.call('Heartbeat', {});
    link.socket.close();
    await expect.poll(async () => (await server.call(getPile, { id: pile.id })).online).toBe(false);
  }
  // The watch runs ahead of the clock, and so would the announcements.
  await watch(0, 12);
  await server.app.commit((tx) => tx.updateTable('alarms').set({ announceAtMs: 0 }).execute());
  await expect.poll(() => noticesOf(server)).toEqual([expect.stringContaining('5 new alarms')]);
  await server.call(closeAlarms, { ids: (await alarms()).map(({ id }) => id), reason: 'Planned power cut' });
  await watch(16, 40, 0);
  expect(await alarms({ status: 'open' })).toEqual([]);
});

test('a charge is stuck when its stop is lost or its readings cease, but not while it is paused', async () => {
  await server.call(editAlarmRules, { offlineMinutes: 120, stuckMinutes: 60 });
  const charges = {};
  for (const status of ['Available', 'Charging', 'SuspendedEVSE']) {
    const link = await dial(server, await addPile(server));
    charges[status] = { link, orderId: await link.start(new Date().toISOString(), 0) };
    await report(link, 'NoError', { status });
  }
  const stuck = async () => (await alarms({ status: 'open', kind: 'stuck' })).map(({ orderId }) => orderId);
  await watch(0, 20);
  expect(await stuck()).toEqual([charges.Available.orderId]);
  await watch(24, 68, 0);
  expect(await stuck()).toEqual([charges.Charging.orderId, charges.Available.orderId]);
  await charges.Available.link.stop(charges.Available.orderId, new Date().toISOString(), 0);
  await expect.poll(stuck).toEqual([charges.Charging.orderId]);
});

test('alarms are acknowledged, assigned and commented on, within departments', async () => {
  const { departmentId, member } = await addDepartment(server, 'South', ['read:alarm', 'write:alarm']);
  for (const pile of [await addPile(server), await addPile(server, { departmentId })]) {
    await report(await dial(server, pile), 'ReaderFailure');
  }
  const [own, foreign] = (await alarms()).map(({ id }) => id);
  await expect.poll(() => noticesOf(server)).toHaveLength(2);
  expect(await noticesOf(member)).toHaveLength(1);
  expect((await member.call(listAlarms, {})).list).toMatchObject([{ id: own }]);
  expect((await member.send(getAlarm, { id: foreign })).code).toBe(404);
  expect((await member.send(acknowledgeAlarms, { ids: [own, foreign] })).code).toBe(404);
  expect((await server.send(assignAlarms, { ids: [foreign], assigneeId: member.id })).msg).toMatch('cannot see');
  expect((await member.send(editAlarmRules, { offlineMinutes: 10, stuckMinutes: 10 })).code).toBe(403);

  await server.call(assignAlarms, { ids: [own], assigneeId: member.id });
  for (const _twice of [1, 2]) await member.call(acknowledgeAlarms, { ids: [own] });
  await member.call(commentOnAlarm, { id: own, text: 'Going there on Monday' });
  expect((await noticesOf(member))[0]).toContain('admin assigned to you');
  expect(await member.call(countAlarms)).toEqual({ open: 1, unacknowledged: 0, critical: 0, mine: 1 });
  expect(await alarms({ status: 'unacknowledged' })).toMatchObject([{ id: foreign }]);
  expect((await server.call(getAlarm, { id: own })).notes).toMatchObject([
    { kind: 'assigned', text: member.username, by: 'admin' },
    { kind: 'acknowledged', by: member.username },
    { kind: 'comment', text: 'Going there on Monday' },
  ]);
});
