import { RPCClient } from 'ocpp-rpc';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { listCommands, sendCommand } from '../../../contract/commands/commands';
import { getOrder } from '../../../contract/orders/orders';
import { editPile, getPile } from '../../../contract/piles/piles';
import { getOrderSaving, getPileSchedule, listSavings } from '../../../contract/power/schedules';
import { editTariff } from '../../../contract/tariffs/tariffs';
import { addPile, at, dial, TEST_KEY } from '../../testing/test-pile';
import { startTestServer, type TestServer } from '../../testing/test-server';
import { reviewSchedules } from './jobs';

const VALLEY = { kind: 'valley' };
const BOOT = { chargePointVendor: 'V', chargePointModel: 'M' };
let server: TestServer;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

const ask = ({ code }, action, plan?) => server.call(sendCommand, { code, action, plan });
const scheduleOf = async ({ id }) => (await server.call(getPileSchedule, { id })).schedule;
const becomes = (pile, expected) => expect.poll(() => scheduleOf(pile)).toMatchObject(expected);
const limitsIn = ({ csChargingProfiles, chargingProfile }) => {
  const { chargingRateUnit, chargingSchedulePeriod } = (csChargingProfiles ?? chargingProfile).chargingSchedule;
  return chargingSchedulePeriod.map(
    (each) => `${each.startPeriod / 3600}h ${each.numberPhases}x${each.limit}${chargingRateUnit}`,
  );
};

/** An independent client that holds every call against the official schemas. */
async function strictPile(pile, settings = {}, at = server) {
  const client = new RPCClient({
    endpoint: `${at.url.replace('http', 'ws')}/ocpp`,
    identity: pile.code,
    password: TEST_KEY,
    protocols: ['ocpp1.6'],
    strictMode: true,
    reconnect: false,
  });
  const link = { client, calls: [], answers: {}, of: (name) => link.calls.filter(({ method }) => method === name) };
  const violations = [];
  client.on('strictValidationFailure', ({ error }) => violations.push(error.message));
  client.handle(({ method, params }) => {
    link.calls.push({ method, ...params });
    const configurationKey = Object.entries(settings).map(([key, value]) => ({ key, value, readonly: true }));
    return method === 'GetConfiguration' ? { configurationKey } : { status: link.answers[method] ?? 'Accepted' };
  });
  await client.connect();
  await client.call('Heartbeat', {});
  onTestFinished(async () => {
    await client.close({ force: true });
    expect(violations).toEqual([]);
  });
  return link;
}

test('an offline pile gets only the latest schedule when it returns, and only then is it active', async () => {
  const pile = await addPile(server, { ratedKw: 7 });
  await ask(pile, 'setSchedule', { kind: 'limit', limitKw: 3.5 });
  await ask(pile, 'setSchedule', VALLEY);
  expect(await scheduleOf(pile)).toMatchObject({ status: 'pending', heldPlan: null, windows: [{ from: '23:00' }] });

  const link = await strictPile(pile);
  await becomes(pile, { status: 'active', heldPlan: VALLEY });
  const [sent, ...others] = link.of('SetChargingProfile');
  expect(others).toEqual([]);
  expect(sent).toMatchObject({
    connectorId: 0,
    csChargingProfiles: {
      chargingProfilePurpose: 'TxDefaultProfile',
      recurrencyKind: 'Daily',
      chargingSchedule: { duration: 86_400, startSchedule: expect.stringContaining('T16:00:00') },
    },
  });
  expect(limitsIn(sent)).toEqual(['0h 1x32A', '7h 1x0A', '23h 1x32A']);

  await link.client.call('BootNotification', BOOT);
  await expect.poll(() => link.of('SetChargingProfile')).toHaveLength(2);
  link.answers.ClearChargingProfile = 'Unknown';
  await ask(pile, 'clearSchedule');
  await expect.poll(() => scheduleOf(pile)).toBeNull();
  expect(link.of('ClearChargingProfile')).toMatchObject([{ id: sent.csChargingProfiles.chargingProfileId }]);
});

test.each([
  [11, 'Current', 7, '0h 3x10A'],
  [11, 'Current,Power', 7, '0h 3x7000W'],
  [7, 'Current', 3.5, '0h 1x15A'],
  [22, 'Current', 30, '0h 3x32A'],
])('a %s kW pile that takes %s is limited to %s kW as %s', async (ratedKw, unit, limitKw, expected) => {
  const pile = await addPile(server, { ratedKw });
  const link = await strictPile(pile, { ChargingScheduleAllowedChargingRateUnit: unit });
  await ask(pile, 'setSchedule', { kind: 'limit', limitKw });
  await becomes(pile, { status: 'active' });
  expect(link.of('SetChargingProfile').flatMap(limitsIn)).toEqual([expected]);
});

test('a plan that the pile cannot follow is shown as refused, and the one before stays in force', async () => {
  const pile = await addPile(server);
  const link = await strictPile(pile, { ChargingScheduleMaxPeriods: '5' });
  const weekly = (weekdays) => ({ kind: 'weekly', windows: [{ weekdays, from: '23:00', to: '07:00' }] });
  await ask(pile, 'setSchedule', weekly([2]));
  await becomes(pile, { status: 'active' });
  expect(link.of('SetChargingProfile').flatMap(limitsIn)).toEqual(['0h 3x0A', '47h 3x16A', '55h 3x0A']);

  const refusal = (words) => ({ status: 'rejected', heldPlan: weekly([2]), detail: expect.stringContaining(words) });
  await ask(pile, 'setSchedule', weekly([1, 2, 3]));
  await becomes(pile, refusal('needs 7 periods'));
  await ask(pile, 'setSchedule', { kind: 'limit', limitKw: 3 });
  await becomes(pile, refusal('at least 4 kW'));
  link.answers.SetChargingProfile = 'NotSupported';
  await ask(pile, 'setSchedule', VALLEY);
  await becomes(pile, refusal('does not support schedules'));
});

test('a schedule whose answer was lost is sent again on the next connection', async () => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  link.answers.SetChargingProfile = null;
  await link.call('Heartbeat', {});
  await ask(pile, 'setSchedule', VALLEY);
  await expect.poll(() => link.received.at(-1)?.action).toBe('SetChargingProfile');
  link.socket.terminate();
  await becomes(pile, { status: 'pending', commandStatus: 'unknown' });
  await strictPile(pile);
  await becomes(pile, { status: 'active' });
});

test('"charge now" frees one charge, new or in progress, and leaves the schedule alone', async () => {
  const pile = await addPile(server, { ratedKw: 7, plugAndCharge: false });
  const link = await strictPile(pile);
  expect((await server.send(sendCommand, { code: pile.code, action: 'chargeNow' })).msg).toMatch('no schedule');
  await ask(pile, 'setSchedule', VALLEY);
  await ask(pile, 'chargeNow');
  await expect.poll(() => link.of('RemoteStartTransaction').flatMap(limitsIn)).toEqual(['0h 1x32A']);

  const timestamp = new Date().toISOString();
  const begin = (idTag, meterStart) =>
    link.client.call('StartTransaction', { connectorId: 1, idTag, meterStart, timestamp });
  const isLifted = async () => (await server.call(getPileSchedule, { id: pile.id })).lifted;
  const first = await begin(link.of('RemoteStartTransaction')[0].idTag, 0);
  expect(first.idTagInfo.status).toBe('Accepted');
  await expect.poll(isLifted).toBe(true);
  await link.client.call('StopTransaction', { transactionId: first.transactionId, meterStop: 1, timestamp });
  const { transactionId } = await begin(pile.tag, 1);
  expect(await isLifted()).toBe(false);

  await ask(pile, 'chargeNow');
  await expect.poll(isLifted).toBe(true);
  expect(link.of('SetChargingProfile')[1]).toMatchObject({
    connectorId: 1,
    csChargingProfiles: { chargingProfilePurpose: 'TxProfile', transactionId },
  });
  expect(await scheduleOf(pile)).toMatchObject({ status: 'active' });
});

test('a valley schedule follows its tariff, and is not sent again while nothing changes', async () => {
  const pile = await addPile(server, { ratedKw: 7 });
  const link = await strictPile(pile);
  await ask(pile, 'setSchedule', VALLEY);
  await becomes(pile, { status: 'active' });
  const review = () => reviewSchedules(server.app);
  await review();
  expect((await server.call(listCommands, { pileId: pile.id })).total).toBe(1);

  const periods = [
    { band: 'valley', from: '01:00', to: '06:00', price: '0.3' },
    { band: 'flat', from: '06:00', to: '01:00', price: '0.6' },
  ];
  const tariff = await server.call(editTariff, { name: 'Short nights', periods });
  await server.call(editPile, { ...(await server.call(getPile, { id: pile.id })), tariffId: tariff.id });
  await review();
  await expect.poll(() => link.of('SetChargingProfile').map(limitsIn)[1]).toEqual(['0h 1x0A', '1h 1x32A', '6h 1x0A']);
});

test('a schedule is sent again when the clocks change', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse('2026-03-29T00:58Z') });
  const oslo = await startTestServer({ businessTimeZone: 'Europe/Oslo' });
  onTestFinished(() => oslo.close().finally(vi.useRealTimers));
  const pile = await addPile(oslo);
  const link = await strictPile(pile, {}, oslo);
  await oslo.call(sendCommand, { code: pile.code, action: 'setSchedule', plan: VALLEY });
  await expect.poll(async () => (await oslo.call(getPileSchedule, pile)).schedule.status).toBe('active');
  vi.setSystemTime(Date.parse('2026-03-29T01:02Z'));
  await reviewSchedules(oslo.app);
  await expect
    .poll(() => link.of('SetChargingProfile').map((call) => call.csChargingProfiles.chargingSchedule.startSchedule))
    .toEqual(['2026-03-27T23:00:00.000Z', '2026-03-27T22:00:00.000Z']);
});

test('what makes no sense is refused, with its reason', async () => {
  const refusal = async (pile, request) => {
    const { code, msg } = await server.send(sendCommand, { code: pile.code, ...request });
    return `${code} ${msg}`;
  };
  const set = (plan) => ({ action: 'setSchedule', plan });
  const ykc = await addPile(server, { code: '32010600019236', protocol: 'ykc', password: undefined });
  expect(await refusal(ykc, set(VALLEY))).toBe("409 This pile's protocol cannot do this");
  const pile = await addPile(server, { tariffId: null });
  expect(await refusal(pile, set(VALLEY))).toMatch('409 This pile has no tariff');
  expect(await refusal(pile, { action: 'clearSchedule' })).toBe('409 This pile has no schedule');
  expect(await refusal(pile, set({ kind: 'limit', limitKw: 0 }))).toBe('400 plan.limitKw: Must be at least 1.4');
  const windows = [{ weekdays: [1], from: '25:00', to: '07:00' }];
  expect(await refusal(pile, set({ kind: 'weekly', windows }))).toMatch('400 plan.windows.0.from: Write the time');
  expect(await refusal(pile, { action: 'dance' })).toMatch('400 action:');
});

test('owners are ranked by what a schedule alone would have saved, and the 25.59 order shows 18.06', async () => {
  const [leaves, stays, thrifty] = [await addPile(server), await addPile(server), await addPile(server)];
  const id = await (await dial(server, leaves)).charge(at('19:30'), at('25:30'), 42_000);
  await (await dial(server, thrifty)).charge(at('23:00'), at('29:00'), 42_000);
  const link = await dial(server, stays);
  const night = await link.start(at('20:00'), 0);
  await link.sample(night, at('22:00'), { value: '14000' });
  await link.stop(night, at('31:00'), 14_000);

  expect((await server.call(getOrder, { id })).amountFen).toBe(2559);
  expect(await server.call(getOrderSaving, { id })).toEqual({
    powerW: 7000,
    pluggedInFen: 2559,
    scheduledFen: null,
    shiftedFen: 1806,
    shiftedFrom: at('23:00'),
    shiftedTo: at('29:00'),
  });
  await ask(stays, 'setSchedule', VALLEY);
  await becomes(stays, { status: 'active' });
  expect(await server.call(listSavings, {})).toMatchObject({
    list: [
      {
        id: stays.ownerId,
        pluggedInSavingFen: 490,
        scheduleSavingFen: 490,
        shiftedSavingFen: 490,
        piles: 1,
        activeSchedules: 1,
      },
      {
        id: leaves.ownerId,
        pluggedInSavingFen: 0,
        scheduleSavingFen: 0,
        shiftedSavingFen: 753,
        orders: 1,
        activeSchedules: 0,
      },
    ],
    totals: { amountFen: 2559 + 1092, pluggedInSavingFen: 490, shiftedSavingFen: 1243 },
  });
  expect((await server.call(listSavings, { scheduled: false })).list).toMatchObject([{ id: leaves.ownerId }]);
});
