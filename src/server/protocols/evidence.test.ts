import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { HOUR_MS, MINUTE_MS, wallClockAt } from '../../calendar/business-time';
import { EVERY_DAY } from '../../calendar/windows';
import { listAlarms } from '../../contract/alarms/alarms';
import { listPileSettings } from '../../contract/commands/maintenance';
import { settleOrder } from '../../contract/orders/orders';
import { editPile, getPile } from '../../contract/piles/piles';
import * as ykc from '../../wire/ykc-messages';
import { flagNotesOf } from '../features/orders/flag-notes';
import { ranAgainstSchedule } from '../features/power/ignored-schedules';
import { outcomeOf } from '../testing/test-commands';
import { at, dial, ordersOf } from '../testing/test-pile';
import { startTestServer } from '../testing/test-server';
import { addPileOf, clockAt, logInYkc } from '../testing/test-ykc';

// What a pile shows of its energy is never thrown away in silence, and its harmless habits change nothing.

const server = await startTestServer({ ykcPort: '0' });
afterAll(server.close);

const soon = (minutes) => new Date(Date.now() + minutes * MINUTE_MS).toISOString();

async function register(protocol, fields) {
  const pile = await addPileOf(server, protocol, fields);
  return {
    ...pile,
    orders: () => expect.poll(() => ordersOf(server, pile), { interval: 20 }),
    stored: () => server.app.db.selectFrom('orders').selectAll().where('pileId', '=', pile.id).orderBy('id').execute(),
    rate: (ratedKw) => server.call(editPile, { id: pile.id, code: pile.code, protocol, ratedKw }),
  };
}

/** A pile of either OCPP version. `charge` takes the start and the readings as `[clock, Wh]`, and the stop if there is one. */
async function connect(protocol, fields = {}) {
  const pile = await register(protocol, fields);
  const link = await dial(server, pile, { offer: [protocol], key: fields.password });
  onTestFinished(() => link.socket.terminate());
  let [seqNo, name, id] = [0, 0, 0];
  const event = (eventType, timestamp, sample, { info, ...extra } = {}) =>
    link.call('TransactionEvent', {
      eventType,
      seqNo: seqNo++,
      timestamp,
      triggerReason: 'MeterValuePeriodic',
      evse: { id: 1 },
      transactionInfo: { transactionId: `tx${name}`, ...info },
      meterValue: [{ timestamp, sampledValue: [sample] }],
      ...extra,
    });
  const is16 = protocol === 'ocpp1.6';
  async function charge([[from, startWh], ...steps], stop, labels = {}) {
    name++;
    if (is16) id = await link.start(at(from), startWh);
    else await event('Started', at(from), { value: startWh, ...labels });
    for (const [clock, value] of steps) {
      if (clock === 'boot') await link.call('BootNotification', {});
      else if (is16) await link.sample(id, at(clock), { value: String(value), ...labels });
      else await event('Updated', at(clock), { value, ...labels });
    }
    if (stop)
      await (is16 ? link.stop(id, at(stop[0]), stop[1]) : event('Ended', at(stop[0]), { value: stop[1], ...labels }));
  }
  return { ...pile, ...link, event, charge };
}

// biome-ignore format: a table
const EVENING = [['19:00', 0], ['20:00', 11_000], ['21:00', 22_000], ['22:00', 33_000], ['23:00', 33_000]];

describe.each(['ocpp1.6', 'ocpp2.0.1'])('%s', (protocol) => {
  test('a rating that is too low holds orders for review, and correcting it bills all but a settled one', async () => {
    const pile = await connect(protocol, { ratedKw: 7 });
    await pile.charge(
      [
        ['01:00', 0],
        ['02:00', 11_000],
        ['03:00', 22_000],
      ],
      ['07:00', 22_000],
    );
    await pile.charge([
      ['08:00', 0],
      ['10:00', 22_000],
    ]);
    await pile.charge(
      [
        ['16:00', 0],
        ['17:00', 11_000],
        ['18:00', 14_000],
      ],
      ['18:30', 15_000],
    );
    await pile.charge(EVENING, ['31:00', 33_000]);
    await pile.orders().toMatchObject([
      { status: 'review' },
      { status: 'review', energyWh: 22_000 },
      { status: 'finished', amountFen: 950, flags: ['readingsDropped'] },
      {
        status: 'review',
        amountFen: null,
        flagNotes: [expect.stringContaining('33 kWh in 180 min, or 11 kW, on a pile rated 7 kW')],
      },
    ]);
    const [first, , , last] = await pile.stored();
    expect(flagNotesOf(['aboveRating'], last.flagFigures, 'zh')[0]).toContain('180 分钟计了 33 kWh，平均 11 kW');
    await server.call(settleOrder, { id: first.id, reason: '与车主核对', energyWh: 10_000 });

    await pile.rate(11);
    await pile.orders().toMatchObject([
      { status: 'finished', energyWh: 10_000, amountFen: 430, flags: ['aboveRating', 'settled'] },
      { status: 'finished', energyWh: 22_000, amountFen: 1276, flags: ['superseded'] },
      { status: 'finished', amountFen: 910, flags: [] },
      { status: 'finished', amountFen: 2464, flags: [] },
    ]);
  });

  test('a meter that restarts goes to review with the sum of its parts', async () => {
    const pile = await connect(protocol);
    await pile.charge([['16:30', 90_000], ['17:00', 93_500], ['boot']], ['17:30', 2000]);
    const flagNotes = [expect.stringContaining('from 93.5 kWh to 2 kWh, and the parts add up to 5.5 kWh')];
    await pile.orders().toMatchObject([{ status: 'review', energyWh: 5500, flagNotes }]);
    await server.call(settleOrder, { id: (await pile.stored())[0].id, reason: '电表重启' });
    await pile.orders().toMatchObject([{ status: 'finished', amountFen: 339 }]);
  });

  test('a register on Body splits a charge, and stands in for a lost stop', async () => {
    const pile = await connect(protocol);
    await pile.charge(
      [
        ['10:00', 0],
        ['10:30', 1000],
      ],
      undefined,
      { location: 'Body' },
    );
    await pile.charge(
      [
        ['16:30', 1000],
        ['17:00', 3000],
      ],
      ['17:30', 8000],
      { location: 'Body' },
    );
    await pile.orders().toMatchObject([
      { status: 'finished', energyWh: 1000, flags: ['superseded'] },
      { status: 'finished', amountFen: 456, flags: [] },
    ]);
  });

  test('a charge that only the next start tells of is not billed as nothing', async () => {
    const pile = await connect(protocol);
    await pile.charge([['08:00', 1000]]);
    await pile.charge([['16:00', 23_000]]);
    const flagNotes = [expect.any(String), expect.stringContaining('22 kWh, where 0 kWh')];
    await pile.orders().toMatchObject([{ status: 'review', flagNotes }, { status: 'charging' }]);
  });

  test.each([
    [{ connectorId: 1, status: 'Faulted', errorCode: 'GroundFailure' }, 'faulted', ['leakage']],
    [{ connectorId: 1, status: 'Charging', errorCode: 'noerror' }, 'charging', []],
    [{ evseId: 1, connectorId: 1, connectorStatus: 'SuspendedEV' }, 'paused', []],
    [{ evseId: 1, connectorId: 1, connectorStatus: 'Occupied' }, 'pluggedIn', []],
    [{ connectorId: 1, status: 'Broken', errorCode: 'HighTemperature' }, 'available', ['overheating']],
  ])("a status in either version's terms counts: %j", async (report, status, causes) => {
    const pile = await connect(protocol);
    await pile.call('StatusNotification', report);
    expect((await server.call(getPile, { id: pile.id })).status).toBe(status);
    expect((await server.call(listAlarms, { pileId: pile.id })).list.map(({ cause }) => cause)).toEqual(causes);
  });
});

describe('ykc', () => {
  async function logIn(fields) {
    const pile = await register('ykc', fields);
    const link = await logInYkc(server, pile);
    onTestFinished(() => link.socket.destroy());
    return { ...pile, ...link };
  }
  const serial = (number) => String(number).padStart(32, '0');

  test.each([
    ['meters', { startMilliWh: 900e6, endMilliWh: 905.5e6, milliWh: 2e6 }, 'review'],
    ['bands', { flat: { milliWh: 5.5e6 }, milliWh: 0 }, 'review'],
    ['meters in whole kWh', { startMilliWh: 900e6, endMilliWh: 903e6, milliWh: 2.2e6 }, 'finished'],
    ['a lifetime meter with no start', { endMilliWh: 905.5e6, milliWh: 2e6 }, 'finished'],
  ])('a record whose %s show more than its total', async (_name, values, status) => {
    const pile = await logIn();
    const record = { serial: serial(1), gun: 1, start: clockAt('16:30'), end: clockAt('17:30'), ...values };
    await pile.ask(ykc.record, record, ykc.recordReply);
    const flagNotes = status === 'review' ? [expect.stringContaining('They show 5.5 kWh')] : [];
    await pile.orders().toMatchObject([{ status, flagNotes }]);
  });

  test('a lost record on a pile that is rated too low is billed once the rating is right', async () => {
    const pile = await logIn({ ratedKw: 7 });
    pile.send(ykc.realtime, { serial: serial(1), gun: 1, status: 3, minutes: 120, milliWh: 22e6 });
    await pile.settled();
    pile.send(ykc.realtime, { serial: serial(2), gun: 1, status: 3 });
    await pile.orders().toMatchObject([{ status: 'review', energyWh: 22_000 }, { status: 'charging' }]);
    await pile.rate(11);
    await pile.orders().toMatchObject([{ status: 'finished', energyWh: 22_000, flags: ['superseded'] }, {}]);
  });
});

test.each(['Started', 'Updated'])('a remote start is known by its id alone in a %s event', async (eventType) => {
  const pile = await connect('ocpp2.0.1', { plugAndCharge: false });
  await pile.call('Heartbeat', {});
  if (eventType === 'Updated')
    await pile.event('Started', soon(0), { value: 0 }, { info: { chargingState: 'EVConnected' } });
  await outcomeOf(server, pile, { action: 'start' });
  const info = {
    remoteStartId: pile.received.find(({ action }) => action === 'RequestStartTransaction').payload.remoteStartId,
  };
  expect(await pile.event(eventType, soon(0), { value: 0 }, { info })).toEqual({});
  await pile.event('Ended', soon(1), { value: 100 }, { info });
  await pile.event('Started', soon(2), { value: 100 }, { info: { ...info, transactionId: 'another' } });
  await pile.orders().toMatchObject([{ startMethod: 'remote', flags: [] }, { flags: ['cardRefused'] }]);
});

test("a card that comes as bare text on 2.0.1 is judged, and a pile's key may have 8 digits", async () => {
  const pile = await connect('ocpp2.0.1', { password: '40918265' });
  const verdictOn = async (message) => (await pile.call('Authorize', message)).idTokenInfo.status;
  expect([await verdictOn({ idTag: 'STRANGER' }), await verdictOn({ idToken: 'STRANGER' })]).toEqual([
    'Unknown',
    'Unknown',
  ]);
  expect(await verdictOn({ idToken: pile.tag })).toBe('Accepted');
});

test('a long setting is kept whole', async () => {
  const pile = await connect('ocpp1.6');
  const value = 'Energy.Active.Import.Register,'.repeat(30);
  pile.answers.GetConfiguration = { configurationKey: [{ key: 'MeterValuesSampledData', readonly: false, value }] };
  await pile.call('Heartbeat', {});
  await outcomeOf(server, pile, { action: 'readConfiguration' });
  expect((await server.call(listPileSettings, { pileId: pile.id })).list).toMatchObject([{ value }]);
});

test('a charge in the closed hours of an accepted schedule is flagged, unless it was freed', async () => {
  const pile = await connect('ocpp1.6');
  await pile.call('Heartbeat', {});
  const clock = (hours) => `${wallClockAt(Date.now() + hours * HOUR_MS, 'Asia/Shanghai').slice(11, 13)}:00`;
  const plan = { kind: 'weekly', windows: [{ weekdays: EVERY_DAY, from: clock(6), to: clock(9) }] };
  await outcomeOf(server, pile, { action: 'setSchedule', plan });
  const freed = await pile.start(soon(0), 0);
  await outcomeOf(server, pile, { action: 'chargeNow' });
  await pile.stop(freed, soon(4), 700);
  await pile.stop(await pile.start(soon(5), 700), soon(9), 1400);
  await pile.orders().toMatchObject([{ flags: [] }, { status: 'finished', flags: ['scheduleIgnored'] }]);
  expect(await ranAgainstSchedule(server.app, (await pile.stored())[0])).toBe(false);
});
