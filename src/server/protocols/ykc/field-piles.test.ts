import { once } from 'node:events';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { listAlarms } from '../../../contract/alarms/alarms';
import { listCommands, sendCommand } from '../../../contract/commands/commands';
import { getUpkeep } from '../../../contract/commands/maintenance';
import { listPileMessages } from '../../../contract/connections/connections';
import { getOrder } from '../../../contract/orders/orders';
import { editPile, getPile } from '../../../contract/piles/piles';
import { editTariff } from '../../../contract/tariffs/tariffs';
import { encodeYkcFrame } from '../../../wire/ykc-frames';
import * as ykc from '../../../wire/ykc-messages';
import { outcomeOf } from '../../testing/test-commands';
import { addPile, ordersOf } from '../../testing/test-pile';
import { startTestServer, type TestServer } from '../../testing/test-server';
import { addPileOf, clockAt, logInYkc, openYkc } from '../../testing/test-ykc';

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer({ ykcPort: '0', ykcAllow: '10.0.0.0/8, 127.0.0.1' });
});
afterAll(() => server.close());

const serial = (number) => String(number).padStart(32, '0');
const RECORD = {
  serial: serial(1),
  gun: 1,
  start: clockAt('16:30'),
  end: clockAt('17:30'),
  flat: { priceMilliFen: 100_000, milliWh: 2e6 },
  peak: { priceMilliFen: 100_000, milliWh: 5e6 },
  startMilliWh: 900_000e6,
  endMilliWh: 900_007e6,
  milliWh: 7e6,
  amountMilliFen: 700_000,
  startedBy: 1,
  stopReason: 0x72,
};
const METERED = { status: 'finished', energyWh: 7000, amountFen: 456, flags: [] };
const CHARGING = {
  serial: serial(1),
  gun: 1,
  status: 3,
  plugged: 1,
  deciVolts: 2200,
  deciAmps: 300,
  minutes: 40,
  milliWh: 4e6,
};

async function connect(fields) {
  const pile = await addPileOf(server, 'ykc', fields);
  const link = await logInYkc(server, pile);
  onTestFinished(() => link.socket.destroy());
  return {
    ...pile,
    ...link,
    record: (values, layout = ykc.record) => link.ask(layout, { ...RECORD, ...values }, ykc.recordReply),
    orders: () => expect.poll(() => ordersOf(server, pile)),
    detail: async () => server.call(getOrder, (await ordersOf(server, pile))[0]),
    command: (request) => outcomeOf(server, pile, request),
  };
}

test.each(['lowFirst', 'highFirst'])(
  'a pile whose CRC is %s is answered in kind, through noise and cuts',
  async (order) => {
    const link = await openYkc(server, (await addPileOf(server, 'ykc')).code, order);
    const damaged = link.frame(ykc.modelRequest).fill(0, 8, 9);
    const stream = Buffer.concat([
      link.frame(ykc.login),
      damaged.fill(0xff, 9, 10),
      Buffer.from([0x68, 0xf0]),
      link.frame(ykc.heartbeat, { gun: 2 }),
    ]);
    for (const byte of stream) link.socket.write(Buffer.from([byte]));
    await expect.poll(() => link.received.map(({ type }) => type)).toEqual([0x02, 0x56, 0x04, 0x12]);
    expect(link.received[2]).toMatchObject({ sequence: 0xe791, crcOrder: expect.toBeOneOf([order, undefined]) });
    expect(link.received.map(({ crcOrder }) => crcOrder)).toContain(order);
    const { time } = await link.next(ykc.setClock);
    expect(Math.abs(Date.parse(`${time}+08:00`) - Date.now())).toBeLessThan(60_000);
    link.socket.destroy();
  },
);

test('only a registered YKC code gets in, and only from an allowed address', async () => {
  for (const code of ['99999999999999', (await addPile(server, { code: '88888888888888' })).code]) {
    const link = await openYkc(server, code);
    link.send(ykc.record, RECORD);
    expect(await link.ask(ykc.login, {}, ykc.loginReply)).toMatchObject({ refused: 1 });
    await expect.poll(() => link.socket.closed).toBe(true);
    expect(await ordersOf(server, { code })).toEqual([]);
  }
  const guarded = await startTestServer({ ykcPort: '0', ykcAllow: '10.0.0.0/8' });
  onTestFinished(() => guarded.close());
  const link = await openYkc(guarded, (await addPileOf(guarded, 'ykc')).code);
  link.send(ykc.login);
  await expect.poll(() => link.socket.closed).toBe(true);
  expect(link.received).toEqual([]);
});

test('several piles share a link, none speaks for another, and a new login replaces the old', async () => {
  const [first, second, absent] = [await connect(), await addPileOf(server, 'ykc'), await addPileOf(server, 'ykc')];
  await first.ask(ykc.login, { pile: second.code }, ykc.loginReply);
  first.send(ykc.record, { ...RECORD, pile: absent.code });
  await first.record({ pile: second.code });
  expect([await ordersOf(server, second), await ordersOf(server, absent)]).toMatchObject([[METERED], []]);

  const again = await logInYkc(server, second);
  await first.settled();
  await again.ask(ykc.login, { pile: first.code }, ykc.loginReply);
  await expect.poll(() => first.socket.closed).toBe(true);
  expect(await server.call(getPile, { id: first.id })).toMatchObject({ online: true });
  again.socket.destroy();
});

test.each(ykc.RECORD_LAYOUTS)('a record of $bytes bytes is billed at our prices, once', async (layout) => {
  const pile = await connect();
  for (const _ of [1, 2]) expect(await pile.record({}, layout)).toEqual({ serial: serial(1), invalid: 0 });
  await pile.orders().toMatchObject([METERED]);
  expect(await pile.detail()).toMatchObject({
    pileAmountFen: 700,
    estimated: false,
    stopReason: 'Aborted · EmergencyStop · 0x72',
  });
});

test.each([
  ['meters that stay at zero', { startMilliWh: 0, endMilliWh: 0 }, METERED],
  ['bands that do not add up', { peak: {} }, { amountFen: 441, flags: [] }],
  ['no prices and one band', { flat: {}, peak: {}, sharp: { milliWh: 7e6 } }, { amountFen: 441, flags: [] }],
  ['a band from other hours', { peak: {}, valley: RECORD.peak }, { amountFen: 331, flags: ['bandsAstray'] }],
  ['no times', { start: null, end: null }, { status: 'review', energyWh: 7000 }],
  ['filler for a card', { card: '1111111111111111' }, { ...METERED, startMethod: 'plug' }],
])('a record with %s', async (_, values, order) => {
  const pile = await connect();
  await pile.record(values);
  await pile.orders().toMatchObject([order]);
});

test('a record of an unknown length is confirmed, and kept for review', async () => {
  const pile = await connect();
  const body = Buffer.concat([ykc.record.encode({ ...RECORD, pile: pile.code }), Buffer.alloc(3)]);
  pile.socket.write(encodeYkcFrame({ sequence: 1, type: 0x3b, body }, 'lowFirst'));
  await pile.next(ykc.recordReply);
  expect(await pile.detail()).toMatchObject({ status: 'review', unreadableRecord: body.toString('hex') });
});

test('realtime data opens a charge, its record settles it, and stored data does not reopen it', async () => {
  const pile = await connect({ ratedKw: 7 });
  pile.send(ykc.realtime, CHARGING);
  await pile.orders().toMatchObject([{ status: 'charging', energyWh: 4000, powerW: 6600, flags: [] }]);
  await pile.record();
  pile.send(ykc.realtime, { gun: 1, status: 2 });
  pile.send(ykc.realtime, CHARGING);
  await pile.settled();
  await pile.orders().toMatchObject([METERED]);
  expect(await server.call(getPile, { id: pile.id })).toMatchObject({ status: 'available' });
});

test('a card is known with its padding at either end, and the charge is its own', async () => {
  const pile = await connect({ plugAndCharge: false });
  const swipe = (card) => pile.ask(ykc.cardStart, { gun: 1, method: 1, card }, ykc.cardStartReply);
  expect(await swipe('0BADCA4D')).toMatchObject({ allowed: 0, reason: 1 });
  expect(await swipe(pile.tag.padEnd(16, '0'))).toMatchObject({ allowed: 1 });
  const allowed = await swipe(pile.tag);
  expect(allowed.serial).toMatch(new RegExp(`^${pile.code}01\\d{16}$`));
  await pile.orders().toEqual([]);
  pile.send(ykc.realtime, { ...CHARGING, serial: allowed.serial });
  await pile.orders().toMatchObject([{ startMethod: 'card', tag: pile.tag, flags: [] }]);
});

test('a start waits for a late plug, and a stop never ends the next charge', async () => {
  const pile = await connect();
  const started = pile.command({ action: 'start' });
  const { serial: given, balanceFen } = await pile.next(ykc.remoteStart);
  expect(balanceFen).toBeGreaterThan(100_000);
  pile.send(ykc.remoteStartReply, { serial: given, gun: 1, reason: 5 });
  expect(await started).toMatchObject({ status: 'accepted', detail: 'Plug in within 60 seconds' });
  pile.send(ykc.remoteStartReply, { serial: given, gun: 1, done: 1 });
  pile.send(ykc.realtime, { ...CHARGING, serial: given });
  await pile.orders().toMatchObject([{ status: 'charging', startMethod: 'remote' }]);

  // The stop waits its turn behind a command that the pile is slow to answer.
  const slow = pile.command({ action: 'reset' });
  await pile.next(ykc.reboot);
  const stopped = pile.command({ action: 'stop' });
  await expect
    .poll(
      async () =>
        (await server.app.db.selectFrom('commands').select('id').where('pileId', '=', pile.id).execute()).length,
    )
    .toBe(3);
  pile.send(ykc.realtime, { ...CHARGING, serial: serial(2) });
  await pile.settled();
  pile.send(ykc.rebootReply, { done: 1 });
  expect([await slow, await stopped]).toMatchObject([
    { status: 'accepted' },
    { detail: 'That charge is over already' },
  ]);
});

test('a lock holds here too, and is sent again at login', async () => {
  const pile = await connect();
  const locking = pile.command({ action: 'setWorkLimits', locked: true, powerPercent: 50 });
  await pile.next(ykc.setWorkLimits);
  pile.send(ykc.setWorkLimitsReply, { done: 0 });
  expect(await locking).toMatchObject({ status: 'rejected' });
  expect(await pile.ask(ykc.cardStart, { gun: 1, card: pile.tag }, ykc.cardStartReply)).toMatchObject({
    allowed: 0,
    reason: 5,
  });
  expect(await pile.command({ action: 'start' })).toMatchObject({ detail: 'This pile is locked' });
  expect(await pile.command({ action: 'updateFirmware', url: 'https://files.test/a' })).toMatchObject({
    status: 'rejected',
  });
  const again = await logInYkc(server, pile);
  expect(await again.next(ykc.setWorkLimits)).toMatchObject({ locked: 1, powerPercent: 50 });
  again.socket.destroy();
});

test('an unlock is shown as pending, and reaches the pile however late and however often it takes', async () => {
  const pile = await addPileOf(server, 'ykc');
  const upkeep = () => server.call(getUpkeep, { pileId: pile.id });
  for (const locked of [true, false])
    await server.call(sendCommand, { code: pile.code, action: 'setWorkLimits', locked, powerPercent: 100 });
  const commands = async () => (await server.call(listCommands, { pileId: pile.id })).list;
  const [unlock, lock] = await commands();
  expect([lock.status, Date.parse(unlock.expiresAt) > Date.now() + 86_400_000]).toEqual(['cancelled', true]);

  const deaf = await logInYkc(server, pile);
  await expect.poll(async () => (await commands())[0].status).toBe('sent');
  deaf.socket.destroy();
  await expect.poll(async () => (await commands())[0].status).toBe('unknown');
  expect(await upkeep()).toMatchObject({ locked: false, limitsPending: true });

  const link = await logInYkc(server, pile);
  onTestFinished(() => link.socket.destroy());
  expect(await link.next(ykc.setWorkLimits)).toMatchObject({ locked: 0, powerPercent: 100 });
  link.send(ykc.setWorkLimitsReply, { done: 1 });
  await expect.poll(upkeep).toMatchObject({ limitsPending: false });
});

test.each([
  [1, 'accepted'],
  [2, 'rejected'],
])('a stop for charge 1 that waited for a reconnection, after which charge %i runs, is %s', async (running, status) => {
  const pile = await connect();
  pile.send(ykc.realtime, CHARGING);
  await pile.settled();
  pile.socket.destroy();
  await expect.poll(async () => (await server.call(getPile, { id: pile.id })).online).toBe(false);
  const { id } = await server.call(sendCommand, { code: pile.code, action: 'stop' });

  const link = await logInYkc(server, pile);
  onTestFinished(() => link.socket.destroy());
  await link.next(ykc.readRealtime);
  // The first frame is one that the pile kept while it was offline.
  for (const number of [1, running]) link.send(ykc.realtime, { ...CHARGING, serial: serial(number) });
  if (running === 1) await link.next(ykc.remoteStop).then(() => link.send(ykc.remoteStopReply, { gun: 1, done: 1 }));
  await expect.poll(async () => (await server.call(listCommands, { id })).list[0].status).toBe(status);
  expect(link.received.map(({ type }) => type)).not.toContain(ykc.remoteStop.type);
});

test("a firmware path starts at the login folder, or with a second slash at the server's root", async () => {
  const pile = await connect();
  for (const path of ['AC-7KW/20180131', '/pub/box.bin']) {
    await pile.command({ action: 'updateFirmware', url: `ftp://files.test/${path}` });
    expect(await pile.next(ykc.updateFirmware)).toMatchObject({ path });
  }
});

test('the billing model is checked, fetched, and pushed once the tariff has changed', async () => {
  const pile = await connect();
  const check = async (model) => (await pile.ask(ykc.modelCheck, { model }, ykc.modelCheckReply)).differs;
  const { model, valley, slots } = await pile.ask(ykc.modelRequest, {}, ykc.modelReply);
  expect([await check('0000'), await check(model), valley.priceMilliFen, slots[0], slots[40]]).toEqual([
    1, 0, 43_000, 3, 0,
  ]);

  const periods = [
    { band: 'deepValley', from: '00:00', to: '06:10', price: '0.2', serviceFee: '0.4' },
    { band: 'flat', from: '06:10', to: '24:00', price: '0.5' },
  ];
  const tariff = await server.call(editTariff, { name: 'Awkward', periods });
  await server.call(editPile, { id: pile.id, code: pile.code, protocol: 'ykc', ratedKw: 11, tariffId: tariff.id });
  expect((await server.call(getUpkeep, { pileId: pile.id })).tariffMisfits).toEqual(['fifthBand', 'offTheHalfHour']);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 61_000, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const pushed = await pile.ask(ykc.heartbeat, { gun: 1 }, ykc.setModel);
  expect(pushed.valley).toEqual({ priceMilliFen: 20_000, serviceMilliFen: 40_000 });
});

test.each([
  [0x0041, ['emergencyStop', 'meter']],
  [0x8001, ['other']],
])('the fault word %i raises %j', async (faults, causes) => {
  const pile = await connect();
  pile.send(ykc.realtime, { gun: 1, status: 1, faults });
  await pile.settled();
  expect((await server.call(listAlarms, { pileId: pile.id })).list.map(({ cause }) => cause).sort()).toEqual(causes);
});

test('no frame, however odd, breaks the link or goes unconfirmed; endless noise does end it', async () => {
  const pile = await connect();
  const errors = vi.spyOn(server.app.log, 'error');
  const layouts = [...Object.values(ykc).filter((each) => each.decode && each.type % 2), ...ykc.RECORD_LAYOUTS];
  const anyFrame = fc.tuple(
    fc.constantFrom(...layouts),
    fc.uint8Array({ minLength: 251, maxLength: 251 }),
    fc.constantFrom(0, 0, 0, -1, 5),
  );
  let records = 0;
  for (const [layout, noise, extra] of fc.sample(anyFrame, { seed: 68, numRuns: 250 })) {
    const body = Buffer.from(noise.subarray(0, layout.bytes + extra));
    body.write(pile.code, 'serial' in layout.decode(Buffer.from(noise)) ? 16 : 0, 'hex');
    if (ykc.RECORD_TYPES.includes(layout.type) && body.length >= ykc.recordOpening.bytes) records++;
    pile.socket.write(encodeYkcFrame({ sequence: 0, type: layout.type, body }, 'lowFirst'));
  }
  pile.socket.write(encodeYkcFrame({ sequence: 0, type: 0xf1, body: Buffer.from(pile.code, 'hex') }, 'lowFirst'));
  await expect
    .poll(async () => (await server.call(listPileMessages, { pileId: pile.id, action: '0xF1' })).total)
    .toBe(1);
  expect(pile.received.filter(({ type }) => type === ykc.recordReply.type)).toHaveLength(records);
  expect(errors).not.toHaveBeenCalled();

  pile.socket.write(Buffer.alloc(20_000, 0x68));
  await once(pile.socket, 'close').catch(() => {});
});
