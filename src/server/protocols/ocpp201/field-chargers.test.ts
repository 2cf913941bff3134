import { once } from 'node:events';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { listAlarms } from '../../../contract/alarms/alarms';
import { getPile } from '../../../contract/piles/piles';
import { addPile, at, dial, ordersOf } from '../../testing/test-pile';
import { startTestServer, type TestServer } from '../../testing/test-server';
import { ocpp201 } from './dialect';

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

/** 2 kWh before 17:00 at 0.58, and 5 after at 0.68. */
const METERED = { status: 'finished', energyWh: 7000, amountFen: 456, flags: [] };
const evse = { id: 1, connectorId: 1 };

async function connect(fields = {}) {
  const pile = await addPile(server, { protocol: 'ocpp2.0.1', ...fields });
  const link = await dial(server, pile, { offer: ['ocpp2.0.1'] });
  onTestFinished(() => link.socket.terminate());
  const event = (eventType, seqNo, clock, sample, { id = 'tx', info, ...extra } = {}) =>
    link.call('TransactionEvent', {
      eventType,
      seqNo,
      timestamp: at(clock),
      triggerReason: 'MeterValuePeriodic',
      transactionInfo: { transactionId: id, ...info },
      ...(sample && { meterValue: [{ timestamp: at(clock), sampledValue: [sample] }] }),
      ...extra,
    });
  return {
    ...pile,
    ...link,
    event,
    idToken: { idToken: pile.tag.toLowerCase(), type: 'ISO14443' },
    orders: () => expect.poll(() => ordersOf(server, pile)),
    status: async () => (await server.call(getPile, { id: pile.id })).status,
    report: (connectorStatus, connectorId = 1) =>
      link.call('StatusNotification', { timestamp: new Date().toISOString(), connectorStatus, evseId: 1, connectorId }),
  };
}

test('events give the same order however they are shuffled and repeated', async () => {
  const shuffles = fc.sample(fc.shuffledSubarray([0, 0, 1, 2, 2, 3, 3], { minLength: 7 }), { seed: 201, numRuns: 16 });
  for (const shuffle of shuffles) {
    const pile = await connect({ plugAndCharge: false });
    const events = [
      ['Started', 5, '16:30', { value: 1000 }],
      ['Updated', 6, '16:31', undefined, { evse: { id: 2 }, idToken: pile.idToken }],
      ['Updated', 7, '17:00', { value: 3000 }],
      ['Ended', 8, '17:30', { value: 8000 }],
    ];
    for (const index of shuffle) await pile.event(...events[index]);
    await pile.orders().toMatchObject([{ ...METERED, connector: 2, startedAt: at('16:30'), tag: pile.tag }]);
  }
});

test('a missing event is flagged until it comes, and an end alone is not billed', async () => {
  const pile = await connect();
  await pile.event('Ended', 2, '17:30', { value: 8000 });
  await pile.orders().toMatchObject([{ status: 'review', flags: ['energyUnknown', 'eventsMissing'] }]);
  await pile.event('Started', 0, '16:30', { value: 1000 }, { evse });
  await pile.orders().toMatchObject([{ energyWh: 7000, amountFen: 441, flags: ['eventsMissing'] }]);
  await pile.event('Updated', 1, '17:00', { value: 3000 });
  await pile.orders().toMatchObject([METERED]);
});

test('units, multipliers, readings outside the events, and a first reading kept until the end', async () => {
  const pile = await connect();
  const reading = (clock, value, unitOfMeasure, context) => ({
    timestamp: at(clock),
    sampledValue: [{ value, unitOfMeasure, context }],
  });
  await pile.event('Started', 0, '16:30', undefined, { evse });
  await pile.call('MeterValues', { evseId: 1, meterValue: [reading('17:00', 3, { multiplier: 3 })] });
  await pile.call('MeterValues', { evseId: 0, meterValue: [reading('17:10', 3100)] });
  const meterValue = [
    reading('17:30', 8000, { unit: 'kWh', multiplier: -3 }, 'Transaction.End'),
    reading('16:30', 1, { unit: 'kWh' }, 'Transaction.Begin'),
  ];
  await pile.event('Ended', 1, '17:30', undefined, { meterValue });
  await pile.orders().toMatchObject([METERED]);
});

test('a name that is used again is a new charge, and an old backlog leaves the running one alone', async () => {
  const pile = await connect();
  await pile.event('Started', 0, '12:00', { value: 500 }, { evse });
  await pile.event('Started', 0, '16:30', { value: 1000 }, { evse });
  await pile.event('Started', 0, '08:00', { value: 0 }, { evse, id: 'old' });
  await pile.event('Ended', 1, '09:00', { value: 500 }, { id: 'old' });
  await pile.orders().toMatchObject([{ energyWh: 500, flags: [] }, { flags: ['superseded'] }, { status: 'charging' }]);
  expect(await pile.status()).toBe('charging');
  await pile.event('Ended', 1, '13:00', { value: 1000 });
  await pile.event('Updated', 1, '17:00', { value: 3000 });
  await pile.event('Ended', 2, '17:30', { value: 8000 });
  await pile.orders().toMatchObject([{ energyWh: 500 }, { energyWh: 500, flags: [] }, METERED]);
});

test('every token is answered, and a good card takes over from a refused one', async () => {
  const pile = await connect();
  const shown = async (seqNo, idToken) =>
    (await pile.event('Updated', seqNo, '16:31', undefined, { idToken })).idTokenInfo.status;
  expect(await pile.event('Started', 0, '16:30', { value: 1000 }, { evse })).toEqual({});
  expect(await shown(1, { idToken: '', type: 'NoAuthorization' })).toBe('Accepted');
  expect(await shown(2, { idToken: 'STRANGER', type: 'ISO14443' })).toBe('Unknown');
  await pile.orders().toMatchObject([{ tag: 'STRANGER', flags: ['cardRefused'] }]);
  expect(await shown(3, pile.idToken)).toBe('Accepted');
  await pile.orders().toMatchObject([{ tag: pile.tag, flags: [] }]);
});

test('"occupied" does not interrupt a charge, nor does an idle second plug', async () => {
  const pile = await connect();
  await pile.report('Occupied');
  await pile.report('Unavailable', 2);
  expect(await pile.status()).toBe('pluggedIn');
  await pile.event('Started', 0, '16:30', { value: 0 }, { evse, info: { chargingState: 'Charging' } });
  await pile.report('Occupied');
  expect(await pile.status()).toBe('charging');
});

test('events and security events become alarms', async () => {
  const pile = await connect();
  const notify = (part, variable, actualValue, extra) =>
    pile.call('NotifyEvent', {
      eventData: [
        { trigger: 'Delta', actualValue, component: { name: part, evse }, variable: { name: variable }, ...extra },
      ],
    });
  const open = async () =>
    (await server.call(listAlarms, { pileId: pile.id, status: 'open' })).list.map(({ cause }) => cause).sort();

  await notify('Connector', 'AvailabilityState', 'Faulted');
  expect(await open()).toEqual(['other']);
  await notify('RCD', 'Tripped', 'true');
  await notify('TemperatureSensor', 'Temperature', '91', { trigger: 'Alerting' });
  await notify('EVSE', 'Power', '7000', { trigger: 'Periodic' });
  for (const type of ['StartupOfTheDevice', 'TamperDetectionActivated'])
    await pile.call('SecurityEventNotification', { type });
  expect(await open()).toEqual(['leakage', 'overheating', 'security']);
  await notify('TemperatureSensor', 'Temperature', '40', { trigger: 'Alerting', cleared: true });
  expect(await open()).toEqual(['leakage', 'security']);
  await pile.report('Available');
  expect(await open()).toEqual(['security']);
});

test.each([
  ['{', ['-1', 'RpcFrameworkError']],
  ['[2,"a",{', ['a', 'RpcFrameworkError']],
  ['[9,"b"]', ['b', 'MessageTypeNotSupported']],
  ['[2,"c","SignCertificate",{}]', ['c', 'NotSupported']],
  ['[2,"d","StartTransaction",{}]', ['d', 'NotImplemented']],
])('the frame %s gets its error', async (frame, error) => {
  const { socket } = await connect();
  socket.send(frame);
  const [answer] = await once(socket, 'message');
  expect(JSON.parse(answer).slice(0, 3)).toEqual([4, ...error]);
});

test('compression is there for 2.0.1, and spared for 1.6', async () => {
  const pile = await connect();
  expect(pile.socket.extensions).toBe('permessage-deflate');
  await pile.call('DataTransfer', { vendorId: 'acme', data: 'x'.repeat(50_000) });
  const { socket } = await dial(server, await addPile(server));
  expect(socket.extensions).toBe('');
  socket.terminate();
});

test('no payload, however odd, goes unconfirmed', async () => {
  const pile = await connect();
  const inner = [
    'id',
    'name',
    'value',
    'timestamp',
    'sampledValue',
    'transactionId',
    'idToken',
    'component',
    'variable',
  ];
  const words = fc.constantFrom(
    'Started',
    'Ended',
    'Faulted',
    'Alerting',
    'Failed',
    at('10:00'),
    0,
    1,
    -1,
    1e14,
    1e300,
    '\0',
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      words,
      fc.jsonValue({ maxDepth: 0 }),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom(...inner), tie('value'), { maxKeys: 4 }),
    ),
  }));
  for (const [action, { known }] of ocpp201.handlers) {
    const payloads = fc.record(Object.fromEntries(known.map((name) => [name, value])));
    for (const payload of fc.sample(payloads, { seed: 7, numRuns: action === 'TransactionEvent' ? 150 : 12 })) {
      await expect(pile.call(action, payload), JSON.stringify(payload)).resolves.toBeTypeOf('object');
    }
  }
});

test.each([
  ['none is lost', [1, 2, 3, 4], []],
  ['one is lost', [1, 2, 4], ['eventsMissing']],
  ['the first is lost', [2, 3, 4], ['eventsMissing']],
  ['the last is lost', [1, 2, 3], ['eventsMissing']],
  ['one comes late, after its twin', [1, 3, 1, 2, 4], []],
  ['all come twice', [1, 2, 3, 4, 1, 2, 3, 4], []],
])('a run of plain readings keeps count of its events when %s', async (_, numbers, flags) => {
  const pile = await connect();
  // Events 2 and 3 bring the same reading, as a periodic and a clock-aligned one may.
  const readings = { 1: ['16:45', 2000], 2: ['17:00', 3000], 3: ['17:00', 3000], 4: ['17:15', 5500] };
  await pile.event('Started', 0, '16:30', { value: 1000 }, { evse });
  for (const number of numbers)
    await pile.event('Updated', number, readings[number][0], { value: readings[number][1] });
  await pile.event('Ended', 5, '17:30', { value: 8000 });
  await pile.orders().toMatchObject([{ ...METERED, flags }]);
});

test('a reading that repeats its charging state restores it after a status message said otherwise', async () => {
  const pile = await connect();
  const charging = { info: { chargingState: 'Charging' } };
  const reading = (seqNo) => {
    const timestamp = new Date(Date.now() + seqNo * 1000).toISOString();
    const meterValue = [{ timestamp, sampledValue: [{ value: 1000 + seqNo }] }];
    return pile.event(seqNo ? 'Updated' : 'Started', seqNo, '16:30', undefined, {
      ...charging,
      evse,
      timestamp,
      meterValue,
    });
  };
  await reading(0);
  await reading(1);
  await pile.report('Unavailable');
  expect(await pile.status()).toBe('unavailable');
  await reading(2);
  expect(await pile.status()).toBe('charging');
});
