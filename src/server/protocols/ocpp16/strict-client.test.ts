import { RPCClient } from 'ocpp-rpc';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { listCommands, sendCommand } from '../../../contract/commands/commands';
import { listPileMessages } from '../../../contract/connections/connections';
import { getOrder } from '../../../contract/orders/orders';
import { getPile } from '../../../contract/piles/piles';
import { addPile, at, ordersOf, TEST_KEY } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

/** An independent client, which checks everything that we send against the official schemas. */
async function connect(pile, answer = () => ({ status: 'Accepted' })) {
  const endpoint = `${server.url.replace('http', 'ws')}/ocpp`;
  const client = new RPCClient({
    endpoint,
    identity: pile.code,
    password: TEST_KEY,
    protocols: ['ocpp1.6'],
    strictMode: true,
    reconnect: false,
  });
  const [received, invalid] = [{}, []];
  client.on('strictValidationFailure', ({ error }) => invalid.push(error.message));
  client.handle(({ method, params }) => {
    received[method] = params;
    return answer(method);
  });
  onTestFinished(async () => {
    await client.close({ force: true });
    expect(invalid).toEqual([]);
  });
  await client.connect();
  const boot = await client.call('BootNotification', {
    chargePointVendor: 'Acme',
    chargePointModel: 'Home7',
    firmwareVersion: '1.2',
  });
  expect(boot.status).toBe('Accepted');
  return { client, received };
}

const command = async (id) => (await server.call(listCommands, { id })).list[0];

test('a whole charge becomes an order that is right to the fen', async () => {
  const pile = await addPile(server);
  const { client, received } = await connect(pile);
  expect(Date.parse((await client.call('Heartbeat', {})).currentTime)).toBeGreaterThan(0);
  expect(await client.call('DataTransfer', { vendorId: 'acme' })).toEqual({ status: 'UnknownVendorId' });
  await client.call('FirmwareStatusNotification', { status: 'Idle' });
  expect(await client.call('Authorize', { idTag: pile.tag.toLowerCase() })).toEqual({
    idTagInfo: { status: 'Accepted', parentIdTag: `HOME${pile.ownerId}` },
  });

  const { transactionId } = await client.call('StartTransaction', {
    connectorId: 1,
    idTag: pile.tag,
    meterStart: 100_000,
    timestamp: at('19:30'),
  });
  await client.call('StatusNotification', { connectorId: 1, errorCode: 'NoError', status: 'Charging' });
  const sampledValue = [{ value: '110500' }, { value: '7.0', measurand: 'Power.Active.Import', unit: 'kW' }];
  await client.call('MeterValues', {
    connectorId: 1,
    transactionId,
    meterValue: [{ timestamp: at('21:00'), sampledValue }],
  });
  await expect
    .poll(() => ordersOf(server, pile))
    .toMatchObject([{ status: 'charging', energyWh: 10_500, amountFen: 784 }]);
  expect(await server.call(getPile, pile)).toMatchObject({
    online: true,
    status: 'charging',
    powerW: 7000,
    model: 'Home7',
  });

  await client.call('StopTransaction', {
    transactionId,
    meterStop: 142_000,
    timestamp: at('25:30'),
    reason: 'EVDisconnected',
  });
  expect(await server.call(getOrder, { id: transactionId })).toMatchObject({
    status: 'finished',
    ownerId: pile.ownerId,
    energyWh: 42_000,
    amountFen: 2559,
    flags: [],
    estimated: false,
    tariff: { versionNumber: 1 },
    lines: [
      { band: 'sharp', price: '0.78', energyWh: 14_000, amountFen: 1092 },
      { band: 'peak', price: '0.68', energyWh: 10_500, amountFen: 714 },
      { band: 'valley', price: '0.43', energyWh: 17_500, amountFen: 753 },
    ],
    spans: [
      { band: 'peak', from: at('19:30') },
      { band: 'sharp' },
      { band: 'peak' },
      { band: 'valley', to: at('25:30') },
    ],
    curve: [{ powerW: 7000 }, { energyWh: 10_500, powerW: 7000 }, { energyWh: 42_000, powerW: 7000 }],
  });
  await expect.poll(() => received.ChangeConfiguration).toEqual({ key: 'ClockAlignedDataInterval', value: '900' });
  await expect
    .poll(async () => (await server.call(listPileMessages, { pileId: pile.id, action: 'StopTransaction' })).total)
    .toBe(1);
  expect((await server.call(listPileMessages, { pileId: pile.id, deviant: true })).list).toEqual([]);
});

test('a remote start is good for one charge, and an accepted stop does not end the order', async () => {
  const pile = await addPile(server);
  const { client, received } = await connect(pile);
  const queued = await server.send(sendCommand, { code: pile.code, action: 'start' });
  expect(queued.code).toBe(202);
  await expect.poll(() => command(queued.data.id)).toMatchObject({ status: 'accepted', createdBy: 'admin' });

  const { idTag } = received.RemoteStartTransaction;
  const start = { connectorId: 1, idTag, meterStart: 0, timestamp: new Date().toISOString() };
  const started = await client.call('StartTransaction', start);
  expect(started.idTagInfo.status).toBe('Accepted');
  expect(await client.call('StartTransaction', start)).toEqual(started);
  expect((await client.call('Authorize', { idTag })).idTagInfo.status).toBe('Invalid');
  expect(await command(queued.data.id)).toMatchObject({ orderId: started.transactionId });
  expect((await server.send(sendCommand, { code: pile.code, action: 'start' })).code).toBe(409);

  const stop = await server.call(sendCommand, { code: pile.code, action: 'stop' });
  await expect.poll(() => command(stop.id)).toMatchObject({ status: 'accepted' });
  expect(received.RemoteStopTransaction).toEqual({ transactionId: started.transactionId });
  expect(await ordersOf(server, pile)).toMatchObject([{ status: 'charging', startMethod: 'remote', flags: [] }]);
});

test("a pile's refusal is stored in its own words", async () => {
  const pile = await addPile(server);
  await connect(pile, () => ({ status: 'Rejected' }));
  const { id } = await server.call(sendCommand, { code: pile.code, action: 'start' });
  await expect.poll(() => command(id)).toMatchObject({ status: 'rejected', detail: 'Rejected' });
  expect((await server.send(sendCommand, { code: pile.code, action: 'stop' })).code).toBe(409);
});
