import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { HOUR_MS } from '../../../calendar/business-time';
import { listPileMessages } from '../../../contract/connections/connections';
import { listUnmatchedStops } from '../../../contract/orders/orders';
import { editPile, getPile } from '../../../contract/piles/piles';
import { addPile, at, dial, ordersOf, TEST_DAY, type TestLink, type TestPile } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

// An hour across 07:00, where 0.43 becomes 0.58. 6 kWh cost 303 fen when spread evenly,
// and 288 fen when a reading shows that 4 kWh came before the edge.
const [START, EDGE, END] = [at('06:30'), at('07:00'), at('07:30')];
const EVEN = { status: 'finished', energyWh: 6000, amountFen: 303, estimated: true, flags: [] };
const METERED = { ...EVEN, amountFen: 288, estimated: false };

let pile: TestPile;
let link: TestLink;
beforeEach(async () => {
  pile = await addPile(server);
  link = await dial(server, pile);
});

const expectOrders = (...orders) => expect.poll(() => ordersOf(server, pile)).toMatchObject(orders);
const unmatched = async () => (await server.call(listUnmatchedStops, { pileCode: pile.code })).list;

async function chargeAround(between) {
  const id = await link.start(START, 50_000);
  await between(id);
  await link.stop(id, END, 56_000);
}

describe('sampled values', () => {
  // biome-ignore format: a table
  test.each([
    ['in kWh', [{ value: '54.0', unit: 'kWh' }], METERED],
    ['as a number, in lower case', [{ value: 5.4e1, unit: 'kwh', measurand: 'energy.active.import.register' }], METERED],
    ['per phase', ['L1', 'L2-N', 'L3'].map((phase) => ({ value: '18000', phase })), METERED],
    ['per phase beside a total', [{ value: '18000', phase: 'L1' }, { value: '54000' }], METERED],
    ['counted from zero', [{ value: '4000' }], METERED],
    ['beside unreadable ones', [{ value: 'NaN' }, null, { value: {} }, { value: '54000' }], METERED],
    ['per phase beside a total of zero', [{ value: '54000', phase: 'L1' }, { value: '0' }], METERED],
    ...['Body', 'Inlet', 'EV', 'Meter'].map((location) => [`only on ${location}`, [{ value: '54000', location }], METERED]),
    ...['N', 'L1-L2', 'All'].map((phase) => [`only on phase ${phase}`, [{ value: '54000', phase }], METERED]),
    ['on Body beside the outlet', [{ value: '55000', location: 'Body' }, { value: '54000' }], METERED],
    ['with a decimal comma and its unit', [{ value: '54,000 kWh' }], METERED],
    ["with 2.0.1's unit", [{ value: '54', unitOfMeasure: { unit: 'kW.h' } }], METERED],
    ["of the house's meter", [{ value: '954000', location: 'Inlet' }, { value: '1', measurand: 'Power.Active.Import', location: 'Inlet' }], EVEN],
    ['of other registers', ['Energy.Active.Export.Register', 'Energy.Active.Import.Interval', 'constructor'].map((measurand) => ({ value: '54000', measurand })), EVEN],
    ['signed', [{ value: '54000', format: 'SignedData' }], EVEN],
    ['beyond any meter', [{ value: '1e300' }], EVEN],
  ])('%s', async (_name, values, order) => {
    await chargeAround((id) => link.sample(id, EDGE, ...values));
    await expectOrders(order);
  });

  test('with no transaction id, as clock-aligned ones come', async () => {
    await chargeAround(() => link.sample(undefined, EDGE, { value: '54000' }));
    await expectOrders(METERED);
  });

  test('of connector 0', async () => {
    await chargeAround(() =>
      link.call('MeterValues', { connectorId: 0, meterValue: { timestamp: EDGE, sampledValue: { value: '54000' } } }),
    );
    await expectOrders(EVEN);
  });

  test('carried only by the stop', async () => {
    const transactionData = [{ timestamp: EDGE, sampledValue: [{ value: '54000' }] }];
    await link.stop(await link.start(START, 50_000), END, 56_000, { transactionData });
    await expectOrders(METERED);
  });

  test('that arrive after the stop', async () => {
    const id = await link.charge(START, END, 6000);
    await expectOrders(EVEN);
    await link.sample(id, EDGE, { value: '5000' });
    await expectOrders(METERED);
  });

  test('in a backlog of thousands, sent without waiting', async () => {
    const second = (n) => new Date(Date.parse(START) + n * 1000).toISOString();
    const backlog = (id) =>
      Array.from({ length: 2000 }, (_, n) =>
        link.sample(id, second(n), { value: String(50_000 + Math.floor((n * 20) / 9)) }),
      );
    await chargeAround((id) => Promise.all(backlog(id)));
    await expectOrders(METERED);
  });
});

describe('repeats and lost messages', () => {
  test('a whole charge sent twice has the effect of once', async () => {
    for (let pass = 0; pass < 2; pass++) await chargeAround((id) => link.sample(id, EDGE, { value: '54000' }));
    await expectOrders(METERED);
    expect(await unmatched()).toEqual([]);
  });

  test('a boot, a new socket and a server restart end nothing', async () => {
    await chargeAround(async (id) => {
      await link.call('BootNotification', {});
      await link.sample(id, EDGE, { value: '54000' });
      await server.restart();
      expect(await server.call(getPile, pile)).toMatchObject({ online: false, status: 'offline' });
      await expectOrders({ status: 'charging', energyWh: 4000 });
      link = await dial(server, pile);
    });
    await expectOrders(METERED);
  });

  test('a new start ends the old order at its last reading, until its own stop turns up', async () => {
    const id = await link.start(START, 50_000);
    await link.sample(id, EDGE, { value: '54000' });
    await link.start(at('09:00'), 56_000);
    await expectOrders(
      { status: 'finished', endedAt: EDGE, amountFen: 172, flags: ['superseded'] },
      { status: 'charging' },
    );
    await link.stop(id, END, 56_000);
    await expectOrders(METERED, { status: 'charging' });
  });

  test('a missing stop reading gives way to the last one', async () => {
    const id = await link.start(START, 50_000);
    await link.sample(id, EDGE, { value: '54000' });
    await link.stop(id, END, null);
    await expectOrders({ status: 'finished', energyWh: 4000, amountFen: 172, flags: ['stopReadingUnusable'] });
  });

  test("a stop with another pile's id, or a second and different stop, bills nothing and is kept once", async () => {
    const stranger = await dial(server, await addPile(server));
    await chargeAround(async (id) => {
      await stranger.sample(id, EDGE, { value: '54000' });
      await stranger.stop(id, EDGE, 50_100);
    });
    const [{ id }] = await ordersOf(server, pile);
    for (let pass = 0; pass < 2; pass++) await link.stop(id, at('08:00'), 57_000);
    await expectOrders(EVEN);
    expect(await unmatched()).toMatchObject([{ orderRef: String(id), meterWh: 57_000 }]);
  });
});

describe('placeholder ids', () => {
  test.each([0, -1])('%i joins the open order, and its repeat spares the next one', async (placeholder) => {
    await link.start(START, 50_000);
    await link.sample(placeholder, EDGE, { value: '54000' });
    await link.stop(placeholder, END, 56_000);
    await link.start(END, 56_000);
    await link.sample(placeholder, EDGE, { value: '54000' });
    await link.stop(placeholder, END, 56_000);
    await expectOrders({ ...METERED, flags: ['placeholderId'] }, { status: 'charging', flags: [] });
  });

  test('among two connectors, the meter tells which one stopped', async () => {
    await link.start(at('06:00'), 900_000);
    await link.start(START, 50_000, { connectorId: 2 });
    await link.stop(-1, END, 56_000);
    await expectOrders({ connector: 1, status: 'charging' }, { connector: 2, amountFen: 303 });
  });

  test('with no open order, nothing is opened', async () => {
    await link.sample(-1, EDGE, { value: '54000' });
    await link.stop(-1, END, 56_000);
    expect(await ordersOf(server, pile)).toEqual([]);
    expect(await unmatched()).toHaveLength(1);
  });
});

describe('clocks', () => {
  test('a time with no zone is business time, unless the pile is set to UTC', async () => {
    await link.charge(`${TEST_DAY}T06:30:00`, `${TEST_DAY} 07:30:00`, 6000);
    await server.call(editPile, { id: pile.id, code: pile.code, protocol: 'ocpp1.6', ratedKw: 11, clockIsUtc: true });
    await link.charge(`${TEST_DAY}T06:30:00`, `${TEST_DAY}T07:30:00`, 6000);
    await expectOrders({ ...EVEN, startedAt: START }, { startedAt: at('14:30') });
  });

  test('a charge wholly in 1970 keeps its duration, and ends on arrival', async () => {
    const before = Date.now();
    await link.charge('1970-01-01T00:00:00Z', '1970-01-01T01:00:00Z', 6000);
    const [order] = await ordersOf(server, pile);
    expect(order).toMatchObject({ status: 'finished', energyWh: 6000, flags: ['clockWrong'] });
    expect(Date.parse(order.endedAt)).toBeGreaterThanOrEqual(before);
    expect(Date.parse(order.endedAt) - Date.parse(order.startedAt)).toBe(HOUR_MS);
  });

  test('two charges with no readable time are two orders', async () => {
    for (let pass = 0; pass < 2; pass++) await link.charge('soon', 'later', 0);
    await expectOrders(...Array(2).fill({ status: 'finished', flags: ['clockWrong'] }));
  });
});

describe('status', () => {
  const report = (connectorId, status, extra) =>
    link.call('StatusNotification', { connectorId, status, errorCode: 'NoError', ...extra });

  test('one that overtakes a backlog is not undone by it', async () => {
    await report(1, 'Preparing');
    await link.charge(START, END, 6000);
    expect((await server.call(getPile, pile)).status).toBe('pluggedIn');
  });

  test('a fault of the whole pile outranks its connector, until it clears', async () => {
    await report(1, 'Available');
    await report(0, 'Faulted', { errorCode: 'GroundFailure', vendorErrorCode: 'E17' });
    expect(await server.call(getPile, pile)).toMatchObject({
      status: 'faulted',
      connectors: [{ fault: 'GroundFailure · E17' }, { fault: null }],
    });
    await report(0, 'Available');
    expect((await server.call(getPile, pile)).status).toBe('available');
  });
});

test('what breaks the schema is taken anyway, and the operator is told how', async () => {
  const boot = { chargePointVendor: 'V'.repeat(30), firmwareVersion: '1.2\u0000', imsi: null, colour: 'red' };
  expect((await link.call('BootNotification', boot)).status).toBe('Accepted');
  expect(await server.call(getPile, pile)).toMatchObject({ vendor: 'V'.repeat(30), firmware: '1.2' });
  await expect
    .poll(async () =>
      (await server.call(listPileMessages, { pileId: pile.id, deviant: true })).list[0]?.deviations.toSorted(),
    )
    .toEqual([
      'chargePointModel is missing',
      'chargePointVendor is longer than the standard allows',
      'colour is not a standard field',
      'firmwareVersion holds NUL characters',
      'imsi is null',
    ]);
});
