import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { HOUR_MS, MINUTE_MS } from '../../calendar/business-time';
import { listAlarms } from '../../contract/alarms/alarms';
import { listFileTransfers, listPileSettings } from '../../contract/commands/maintenance';
import { listPileMessages } from '../../contract/connections/connections';
import { getOrder } from '../../contract/orders/orders';
import { getPile, PROTOCOLS } from '../../contract/piles/piles';
import { startPile } from '../../simulator/pile';
import { dialFor } from '../../simulator/protocols';
import { outcomeOf } from '../testing/test-commands';
import { at, ordersOf, TEST_KEY } from '../testing/test-pile';
import { startTestServer, type TestServer } from '../testing/test-server';
import { addPileOf } from '../testing/test-ykc';

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer({ ykcPort: '0' });
});
afterAll(() => server.close());

/** It leaves before it is full, so its power never tapers. */
const CAR = { needWh: 100_000, powerW: 7000 };
const EVENING = { ...CAR, stayMs: 6 * HOUR_MS };

describe.each(PROTOCOLS)('%s', (protocol) => {
  async function connect(fields = {}, { waits = true } = {}) {
    const pile = await addPileOf(server, protocol, { ratedKw: 7, ...fields });
    const url =
      protocol === 'ykc' ? `tcp://127.0.0.1:${server.app.ykcPort()}` : `${server.url.replace('http', 'ws')}/ocpp`;
    const news = [];
    const nameplate = { vendor: 'Test', model: 'Box', firmware: '1.0.0' };
    const charger = startPile(
      { meterWh: 5000, sampleMs: 15 * MINUTE_MS, waitingCar: CAR, onNews: ({ kind }) => news.push(kind) },
      dialFor(protocol, { url, code: pile.code, key: TEST_KEY, nameplate, ratedW: 7000, retryMs: 20 }),
    );
    onTestFinished(() => charger.close());
    const hears = (kind, times = 1) => expect.poll(() => news.filter((each) => each === kind).length).toBe(times);
    if (waits) await hears('online');
    return {
      ...pile,
      charger,
      hears,
      orders: () => expect.poll(() => ordersOf(server, pile)),
      shown: () => expect.poll(() => server.call(getPile, { id: pile.id })),
      command: (request) => outcomeOf(server, pile, request),
    };
  }

  test('an evening by card gives the same order, to the fen', async () => {
    const pile = await connect();
    await pile.charger.plugIn({ ...EVENING, tag: pile.tag }, Date.parse(at('19:30')));
    await pile.orders().toMatchObject([{ status: 'finished' }]);
    const [{ id }] = await ordersOf(server, pile);
    expect(await server.call(getOrder, { id })).toMatchObject({
      startedAt: at('19:30'),
      endedAt: at('25:30'),
      connector: 1,
      startMethod: 'card',
      tag: pile.tag,
      ownerId: pile.ownerId,
      meterStartWh: 5000,
      meterStopWh: 47_000,
      energyWh: 42_000,
      amountFen: 2559,
      flags: [],
      estimated: false,
      lines: [
        { band: 'sharp', energyWh: 14_000, electricityFen: 1092 },
        { band: 'peak', energyWh: 10_500, electricityFen: 714 },
        { band: 'valley', energyWh: 17_500, electricityFen: 753 },
      ],
      pileAmountFen: protocol === 'ykc' ? 2558 : null,
    });
    const { list } = await server.call(listPileMessages, { pileId: pile.id, deviant: true });
    expect(list).toEqual([]);
  });

  test("a stranger's card starts nothing online, and is flagged when it charged offline", async () => {
    const pile = await connect({}, { waits: false });
    await pile.charger.plugIn({ ...EVENING, tag: 'BAD0CA4D' }, Date.parse(at('19:30')));
    await pile.orders().toMatchObject([{ status: 'finished', amountFen: 2559, flags: ['cardRefused'] }]);
    expect(await pile.charger.plugIn({ ...CAR, tag: 'BAD0CA4D' })).toBe(false);
  });

  test('with no tariff, a charge keeps its energy and waits in review', async () => {
    const pile = await connect({ tariffId: null });
    await pile.charger.plugIn(EVENING, Date.parse(at('19:30')));
    await pile
      .orders()
      .toMatchObject([{ status: 'review', startMethod: 'plug', energyWh: 42_000, flags: ['noTariff'] }]);
  });

  test('remote start and stop, twice in a row', async () => {
    const pile = await connect({ plugAndCharge: false });
    const done = { status: 'finished', startMethod: 'remote', flags: [] };
    for (const earlier of [[], [done]]) {
      expect(await pile.command({ action: 'start' })).toMatchObject({ status: 'accepted' });
      await pile.orders().toMatchObject([...earlier, { status: 'charging', startMethod: 'remote', flags: [] }]);
      await pile.shown().toMatchObject({ status: 'charging' });
      expect(await pile.command({ action: 'stop' })).toMatchObject({ status: 'accepted' });
      await pile.orders().toMatchObject([...earlier, done]);
      await pile.shown().toMatchObject({ status: 'available' });
    }
  });

  test('a fault is one alarm, which clears when the pile recovers', async () => {
    const pile = await connect();
    const alarms = () => expect.poll(async () => (await server.call(listAlarms, { pileId: pile.id })).list);
    pile.charger.setFault('overheating');
    await pile.shown().toMatchObject({ status: 'faulted' });
    await alarms().toMatchObject([{ cause: 'overheating', endedAt: null }]);
    pile.charger.setFault(undefined);
    await pile.shown().toMatchObject({ status: 'available', connectors: [{ fault: null }] });
    await alarms().toMatchObject([{ cause: 'overheating', endedAt: expect.any(String) }]);
  });

  test('a firmware update is followed to its end, good or bad', async () => {
    const pile = await connect();
    const transfers = () => expect.poll(async () => (await server.call(listFileTransfers, { pileId: pile.id })).list);
    await pile.command({ action: 'updateFirmware', url: 'ftp://files.test/missing.bin' });
    await transfers().toMatchObject([{ stage: 'failed' }]);
    await pile.command({ action: 'updateFirmware', url: 'ftp://me:hunter2@files.test/box-2.1.0.bin' });
    const url = 'ftp://****@files.test/box-2.1.0.bin';
    await transfers().toMatchObject([{ stage: 'done', url, firmwareBefore: '1.0.0', firmwareNow: '2.1.0' }]);
  });

  test('a restart ends a charge only when told to', async () => {
    const pile = await connect();
    await pile.charger.plugIn(CAR);
    await pile.orders().toMatchObject([{ status: 'charging' }]);
    await pile.command({ action: 'reset' });
    expect(await pile.charger.plugIn(CAR)).toBe(false);
    await pile.command({ action: 'reset', mode: 'now' });
    await pile.hears('online', 2);
    await pile.orders().toMatchObject([{ status: 'finished' }]);
  });

  test.skipIf(protocol === 'ykc')('the simulator takes a new key, its settings and a schedule', async () => {
    const pile = await connect();
    await pile.command({ action: 'rotateKey' });
    await pile.hears('online', 2);
    await pile.command({ action: 'sendCards' });
    await pile.command({ action: 'readConfiguration' });
    await expect
      .poll(async () => (await server.call(listPileSettings, { pileId: pile.id, name: 'AuthorizeOffline' })).list)
      .toMatchObject([{ value: 'true', readOnly: false }]);

    await pile.command({ action: 'setSchedule', plan: { kind: 'valley' } });
    await pile.charger.plugIn(EVENING, Date.parse(at('19:30')));
    await pile.orders().toMatchObject([{ status: 'finished', energyWh: 17_500, amountFen: 753 }]);
  });
});
