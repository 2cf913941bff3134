import { afterAll, expect, test, vi } from 'vitest';
import { getBulkJob, listBulkResults, startBulkJob } from '../../../contract/commands/bulk';
import { getAbilities, listCommands, sendCommand } from '../../../contract/commands/commands';
import { getUpkeep } from '../../../contract/commands/maintenance';
import { endOrder, getOrder } from '../../../contract/orders/orders';
import { retirePile } from '../../../contract/piles/pile-life';
import { getPile, listPiles } from '../../../contract/piles/piles';
import { addPile, dial, TEST_KEY } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });
const minutesAgo = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();
const abilitiesOf = ({ id }) => server.call(getAbilities, { pileId: id });
const report = (link, connectorId, status, timestamp) =>
  link.call('StatusNotification', { connectorId, status, errorCode: 'NoError', timestamp });
const power = (value) => ({ measurand: 'Power.Active.Import', unit: 'W', value });

async function charging() {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  const id = await link.start(minutesAgo(60), 0);
  await report(link, 1, 'Charging', minutesAgo(60));
  await link.sample(id, minutesAgo(30), { value: '2650' }, power('5300'));
  await eventually(async () => expect((await server.call(getPile, pile)).powerW).toBe(5300));
  return { pile, link, id };
}

test('a pile whose order was ended by hand still charges, can be stopped, and its order waits for the real end', async () => {
  const { pile, link, id } = await charging();
  await server.call(endOrder, { id, reason: 'Thought it was stuck' });
  expect((await server.call(getPile, pile)).status).toBe('charging');
  expect(await abilitiesOf(pile)).toMatchObject({ stopOn: [1], endedByHand: [id] });

  await link.sample(id, minutesAgo(1), { value: '5000' });
  await eventually(async () =>
    expect(await server.call(getOrder, { id })).toMatchObject({
      status: 'review',
      amountFen: null,
      flags: expect.arrayContaining(['wentOnCharging']),
    }),
  );
  expect((await abilitiesOf(pile)).startOn).toEqual([]);
  await server.call(sendCommand, { code: pile.code, action: 'stop' });
  await eventually(() =>
    expect(link.received).toContainEqual({ action: 'RemoteStopTransaction', payload: { transactionId: id } }),
  );
  await link.stop(id, minutesAgo(0), 5100);
  expect(await server.call(getOrder, { id })).toMatchObject({ status: 'finished', energyWh: 5100, flags: [] });
});

test('a pile that has rebooted or gone offline shows no power, and can be started again', async () => {
  const { pile, link, id } = await charging();
  await report(link, 1, 'SuspendedEV');
  expect((await server.call(getOrder, { id })).livePowerW).toBe(0);
  await report(link, 1, 'Preparing');
  expect([(await server.call(getPile, pile)).powerW, (await server.call(getOrder, { id })).livePowerW]).toEqual([
    null,
    null,
  ]);
  expect(await abilitiesOf(pile)).toMatchObject({ startOn: [1], stopOn: [1] });

  await report(link, 1, 'Charging');
  link.socket.close();
  await eventually(async () =>
    expect(await server.call(getOrder, { id })).toMatchObject({ status: 'charging', livePowerW: null }),
  );
});

test('a start goes to the connector with a car, and an offline pile queues it once', async () => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  await report(link, 1, 'Available');
  await report(link, 2, 'Preparing');
  link.socket.close();
  await eventually(async () => expect((await server.call(getPile, pile)).online).toBe(false));
  expect((await abilitiesOf(pile)).startOn).toEqual([2, 1]);

  const start = async (connector) =>
    (await server.call(sendCommand, { code: pile.code, action: 'start', connector })).id;
  const first = await start();
  expect([await start(2), await start()]).toEqual([first, first]);
  expect(await start(1)).not.toBe(first);
  expect((await server.call(listCommands, { pileId: pile.id })).list.map(({ parameters }) => parameters)).toEqual([
    'Connector 1',
    'Connector 2',
  ]);
});

test('a retired pile is offered nothing, sent nothing, waited for by no job, and listed as retired', async () => {
  const pile = await addPile(server);
  const job = () =>
    server.call(startBulkJob, {
      piles: { ids: [pile.id] },
      command: { action: 'setSchedule', plan: { kind: 'valley', limitKw: 3.5 } },
    });
  const earlier = await job();
  await eventually(async () => expect((await server.call(getBulkJob, earlier)).offline).toBe(1));
  await server.call(retirePile, { code: pile.code, reason: 'Scrapped' });

  expect(await abilitiesOf(pile)).toMatchObject({ startOn: [], obstacles: { start: 'This pile has been retired' } });
  expect((await server.send(sendCommand, { code: pile.code, action: 'start' })).data.reason).toBe('pileRetired');
  for (const { id } of [earlier, await job()]) {
    await eventually(async () =>
      expect(await server.call(getBulkJob, { id })).toMatchObject({
        pending: 0,
        skipped: 1,
        parameters: 'Valley hours only · At most 3.5 kW',
      }),
    );
    expect((await server.call(listBulkResults, { jobId: id })).list[0].explanation).toBe('This pile has been retired');
  }
  expect((await server.call(listPiles, { standing: 'retired' })).list).toMatchObject([
    { id: pile.id, standing: 'retired' },
  ]);
  expect((await server.call(listPiles, { standing: 'offline', code: pile.code })).total).toBe(0);
});

test("a pile's answer is given in its own words, and explained in the caller's", async () => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  link.answers.UnlockConnector = { status: 'NotSupported' };
  await link.call('Heartbeat', {});
  const { id } = await server.call(sendCommand, { code: pile.code, action: 'unlock' });
  await eventually(async () => {
    const { data } = await server.send(listCommands, { id }, { 'accept-language': 'zh' });
    expect(data.list).toMatchObject([{ detail: 'NotSupported', explanation: '桩不支持此功能' }]);
  });
});

test('a key that needs a restart leaves both working until it is used, and a wrong key leaves a trace', async () => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  await link.call('Heartbeat', {});
  link.answers.ChangeConfiguration = { status: 'RebootRequired' };
  const { id } = await server.call(sendCommand, { code: pile.code, action: 'rotateKey' });
  await eventually(async () => expect((await server.call(listCommands, { id })).list[0].status).toBe('accepted'));
  const upkeep = () => server.call(getUpkeep, { pileId: pile.id });
  expect(await upkeep()).toMatchObject({ keyPending: true, keyRotatedAt: null });

  await (await dial(server, pile, { key: TEST_KEY })).call('Heartbeat', {});
  const key = Buffer.from(link.received.find(({ payload }) => payload.key === 'AuthorizationKey').payload.value, 'hex');
  const renewed = await dial(server, pile, { key });
  await renewed.call('Heartbeat', {});
  renewed.socket.close();
  await eventually(async () => expect((await server.call(getPile, pile)).online).toBe(false));
  await expect(dial(server, pile)).rejects.toThrow('401');
  await eventually(async () =>
    expect(await upkeep()).toMatchObject({ keyPending: false, refused: { why: 'wrongKey', ip: '127.0.0.1' } }),
  );
  await (await dial(server, pile, { key })).call('Heartbeat', {});
  expect((await upkeep()).refused).toBeNull();
});
