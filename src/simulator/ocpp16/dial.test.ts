import { createRPCError, RPCServer } from 'ocpp-rpc';
import { expect, onTestFinished, test } from 'vitest';
import { measure } from '../../pricing/metering';
import { startPile } from '../pile';
import { dialOcpp16 } from './dial';

const KEY = 'a-long-key-for-one-pile';
const HOUR = 3_600_000;
const CAR = { needWh: 14_000, powerW: 7000 };

/** An independent server that holds every message, in both directions, against the official schemas. */
async function strictServer(overrides = {}) {
  const server = new RPCServer({ protocols: ['ocpp1.6'], strictMode: true });
  const seen = { calls: [], violations: [], client: undefined };
  const card = ({ idTag }) => ({ status: idTag === 'STRANGER' ? 'Invalid' : 'Accepted' });
  const replies = {
    BootNotification: () => ({ status: 'Accepted', interval: 1, currentTime: new Date().toISOString() }),
    Heartbeat: () => ({ currentTime: new Date().toISOString() }),
    Authorize: (params) => ({ idTagInfo: card(params) }),
    StartTransaction: (params) => ({ transactionId: 77, idTagInfo: card(params) }),
  };
  server.auth((accept, reject, { identity, password }) => {
    if (identity !== 'P1') reject(404);
    else if (String(password) === KEY) accept();
    else reject(401);
  });
  server.on('client', (client) => {
    seen.client = client;
    client.on('strictValidationFailure', ({ error }) => seen.violations.push(error.message));
    client.handle(async ({ method, params }) => {
      seen.calls.push({ method, ...params });
      return (await overrides[method]?.(client)) ?? replies[method]?.(params) ?? {};
    });
  });
  const http = await server.listen(0, '127.0.0.1');
  onTestFinished(async () => {
    await server.close({ force: true });
    expect(seen.violations).toEqual([]);
  });
  const of = (method) => seen.calls.filter((call) => call.method === method);
  return Object.assign(seen, { of, url: `ws://127.0.0.1:${http.address().port}/ocpp` });
}

function pileAt({ url }, { code = 'P1', key = KEY, ...options } = {}) {
  const news = [];
  const pile = startPile(
    { meterWh: 5000, sampleMs: HOUR / 4, waitingCar: CAR, onNews: (item) => news.push(item), ...options },
    dialOcpp16({ url, code, key, nameplate: { vendor: 'V', model: 'M', firmware: '1' }, retryMs: 5 }),
  );
  onTestFinished(() => pile.close());
  const hears = (item) => expect.poll(() => news).toContainEqual(expect.objectContaining(item));
  return { ...pile, hears };
}

test('a charge goes from boot to stop, and its readings raise no doubt', async () => {
  const server = await strictServer();
  const pile = pileAt(server);
  await pile.hears({ kind: 'online' });
  expect(await pile.plugIn({ ...CAR, tag: 'CARD' }, Date.now() - 3 * HOUR)).toBe(true);
  await expect.poll(() => server.of('Heartbeat')).not.toEqual([]);

  const order = [...new Set(server.calls.map(({ method }) => method))].join(' ');
  expect(order).toBe(
    'BootNotification StatusNotification Authorize StartTransaction MeterValues StopTransaction Heartbeat',
  );
  expect(server.of('StatusNotification').map(({ status }) => status)).toEqual(['Available', 'Preparing', 'Available']);
  const [[start], [stop]] = [server.of('StartTransaction'), server.of('StopTransaction')];
  expect(stop).toMatchObject({ transactionId: 77, meterStop: 19_000, reason: 'EVDisconnected' });
  const readings = server.of('MeterValues').map(({ meterValue: [{ timestamp, sampledValue }] }) => ({
    atMs: Date.parse(timestamp),
    milliWh: sampledValue[0].value * 1000,
    powerW: Number(sampledValue[1].value),
  }));
  expect(readings.at(-1).powerW).toBeLessThan(readings[0].powerW);
  expect(
    measure({
      ratedW: 7000,
      start: { atMs: Date.parse(start.timestamp), milliWh: start.meterStart * 1000 },
      stop: { atMs: Date.parse(stop.timestamp), milliWh: stop.meterStop * 1000 },
      readings,
    }),
  ).toMatchObject({ energyWh: 14_000, faults: [] });
});

test('remote start and stop are obeyed only when they make sense', async () => {
  const server = await strictServer();
  const pile = pileAt(server);
  await pile.hears({ kind: 'online' });
  const ask = async (action, params) => (await server.client.call(action, params)).status;

  expect(await ask('RemoteStartTransaction', { idTag: 'R1', connectorId: 2 })).toBe('Rejected');
  expect(await ask('RemoteStartTransaction', { idTag: 'R1' })).toBe('Accepted');
  await expect.poll(() => server.of('StatusNotification').at(-1).status).toBe('Charging');
  expect(await ask('RemoteStartTransaction', { idTag: 'R2' })).toBe('Rejected');
  expect(await ask('RemoteStopTransaction', { transactionId: 78 })).toBe('Rejected');
  expect(await ask('RemoteStopTransaction', { transactionId: 77 })).toBe('Accepted');
  await expect.poll(() => server.of('StopTransaction')).toMatchObject([{ transactionId: 77, reason: 'Remote' }]);
  await expect(ask('CancelReservation', { reservationId: 1 })).rejects.toMatchObject({
    rpcErrorCode: 'NotImplemented',
  });
});

test('what was not confirmed is sent again after a reconnect, with no second boot', async () => {
  let cuts = 2;
  const server = await strictServer({
    StartTransaction: async (client) => void (cuts-- > 0 && (await client.close({ force: true }))),
  });
  await pileAt(server).plugIn(CAR, Date.now() - 3 * HOUR);
  await expect.poll(() => server.of('StopTransaction')).toMatchObject([{ transactionId: 77 }]);
  const starts = server.of('StartTransaction');
  expect(starts).toEqual([starts[0], starts[0], starts[0]]);
  expect(server.of('BootNotification')).toHaveLength(1);
});

test('a message that keeps failing is dropped, and the rest goes on with the placeholder id', async () => {
  const server = await strictServer({ StartTransaction: () => Promise.reject(createRPCError('InternalError')) });
  await pileAt(server).plugIn(CAR, Date.now() - 3 * HOUR);
  await expect.poll(() => server.of('StopTransaction')).toMatchObject([{ transactionId: -1 }]);
  expect(server.of('StartTransaction')).toHaveLength(5);
});

test('a card trusted while offline is cut off once refused, and starts nothing while online', async () => {
  const server = await strictServer();
  const pile = pileAt(server);
  expect(await pile.plugIn({ ...CAR, tag: 'STRANGER' })).toBe(true);
  await expect.poll(() => server.of('StopTransaction')).toMatchObject([{ reason: 'DeAuthorized' }]);
  expect(await pile.plugIn({ ...CAR, tag: 'STRANGER' })).toBe(false);
});

test('a faulted pile says so and does not charge', async () => {
  const server = await strictServer();
  const pile = pileAt(server, { fault: 'leakage' });
  await expect.poll(() => server.of('StatusNotification')).toMatchObject([{ errorCode: 'GroundFailure' }]);
  expect(await pile.plugIn(CAR)).toBe(false);
});

test('a fault ends the charge, is reported each time, and recovers', async () => {
  const server = await strictServer();
  const pile = pileAt(server);
  await pile.hears({ kind: 'online' });
  await pile.plugIn(CAR);
  for (const fault of ['overheating', 'overheating', undefined]) pile.setFault(fault);
  await expect
    .poll(() =>
      server
        .of('StatusNotification')
        .map(({ status, errorCode }) => `${status} ${errorCode}`)
        .slice(-3),
    )
    .toEqual(['Faulted HighTemperature', 'Faulted HighTemperature', 'Available NoError']);
  expect(server.of('StopTransaction')).toMatchObject([{ reason: 'Other' }]);
});

test('a profile holds a charge back and slows it, and one for the charge itself frees only that one', async () => {
  const server = await strictServer();
  const pile = pileAt(server);
  await pile.hears({ kind: 'online' });
  const status = () => expect.poll(() => server.of('StatusNotification').at(-1).status);
  const startMs = Date.now() - 10 * HOUR;
  const send = (chargingProfilePurpose, periods, extra) =>
    server.client.call('SetChargingProfile', {
      connectorId: 1,
      csChargingProfiles: {
        ...{ chargingProfileId: 1, stackLevel: 0, chargingProfileKind: 'Recurring', recurrencyKind: 'Daily' },
        ...extra,
        chargingProfilePurpose,
        chargingSchedule: {
          startSchedule: new Date(startMs).toISOString(),
          chargingRateUnit: 'A',
          chargingSchedulePeriod: periods.map(([hours, limit]) => ({
            startPeriod: hours * 3600,
            limit,
            numberPhases: 1,
          })),
        },
      },
    });
  expect(await send('TxDefaultProfile', [[1, 0]])).toEqual({ status: 'Rejected' });
  await send('TxDefaultProfile', [
    [0, 0],
    [2, 10],
    [6, 0],
  ]);
  await pile.plugIn(CAR, startMs);
  await status().toBe('SuspendedEVSE');
  // Four hours at 10 A and 220 V, give or take the meter's rounding.
  expect(server.of('MeterValues').at(-1).meterValue[0].sampledValue[0].value - 5000).toBeCloseTo(8800, -1);

  await send('TxProfile', [[0, 32]], { transactionId: 77 });
  await status().toBe('Charging');
  pile.stopCharge('unplugged');
  await pile.plugIn(CAR);
  await status().toBe('SuspendedEVSE');
  await server.client.call('ClearChargingProfile', { id: 1 });
  await status().toBe('Charging');
});

test('a refusal comes with its reason', async () => {
  const server = await strictServer();
  await pileAt(server, { key: 'wrong' }).hears({ refused: true, reason: expect.stringContaining('key is wrong') });
  await pileAt(server, { code: 'P2' }).hears({ refused: true, reason: expect.stringContaining('no pile with') });
});
