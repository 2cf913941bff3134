import { afterAll, expect, test } from 'vitest';
import { addDays, DAY_MS, dayOf } from '../../../calendar/business-time';
import { editPile } from '../../../contract/piles/piles';
import {
  cancelTariffVersion,
  deleteTariffs,
  editTariff,
  getTariff,
  listTariffs,
  tryTariff,
} from '../../../contract/tariffs/tariffs';
import { HUBEI_RATES } from '../../../pricing/hubei';
import { SYSTEM } from '../../kernel/actor';
import { addPile, at, dial, ordersOf, TEST_DAY } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';
import { saveTariff } from './edit';
import { mendVersion } from './mend';

const server = await startTestServer();
afterAll(server.close);

const period = (from, to, price = '0.5') => ({ band: 'flat', from, to, price });
const allDay = (price) => [period('00:00', '00:00', price)];
const inMinutes = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString();
const faults = async (fields, headers?) =>
  (await server.send(editTariff, { name: 'T', ...fields }, headers)).data.fields;

test('the Hubei example is there from the start, and says that it is one', async () => {
  expect((await server.call(listTariffs)).list).toMatchObject([
    { ...HUBEI_RATES, isDefault: true, note: expect.stringContaining('second-hand') },
  ]);
});

test("a gap or an overlap is refused, naming the hours in the caller's language", async () => {
  const periods = [period('23:00', '07:00'), period('08:00', '18:00'), period('17:30', '23:00')];
  expect(await faults({ periods })).toEqual({
    periods: '07:00-08:00 is in no period; 17:30-18:00 is in more than one period',
  });
  expect(await faults({ periods }, { 'accept-language': 'zh-CN' })).toEqual({
    periods: '07:00-08:00 没有时段覆盖；17:30-18:00 被多个时段覆盖',
  });
});

test('bad prices, times and seasons are refused at their field', async () => {
  for (const price of ['0.123456', '-1', '1e-2', '', '100'])
    expect(await faults({ periods: allDay(price) })).toHaveProperty(['periods.0.price']);
  expect(await faults({ periods: [period('25:00', '07:00')] })).toEqual({
    'periods.0.from': 'Must be a time such as 07:00',
  });
  const season = (name, from, to) => ({ name, from, to, periods: allDay('1') });
  expect(await faults({ periods: allDay('1'), seasons: [season('A', '02-30', '03-01')] })).toHaveProperty([
    'seasons.0.from',
  ]);
  expect(
    await faults({
      periods: allDay('1'),
      seasons: [season('Winter', '12-01', '01-31'), season('B', '01-31', '02-29')],
    }),
  ).toEqual({
    'seasons.1.from': 'Overlaps "Winter" (12-01 – 01-31)',
  });
});

test('an order keeps the version, and the tariff, in force at its start', async () => {
  const { id } = await server.call(editTariff, { name: 'T', periods: allDay('0.5') });
  const pile = await addPile(server, { tariffId: id });
  const link = await dial(server, pile);
  const open = await link.start(inMinutes(-60), 0);
  await server.call(editTariff, { id, name: 'T', periods: allDay('1') });
  await link.stop(open, inMinutes(0), 1000);
  await link.charge(inMinutes(1), inMinutes(9), 1000);

  const other = await server.call(editTariff, { name: 'U', periods: allDay('2') });
  await server.call(editPile, { id: pile.id, code: pile.code, protocol: 'ocpp1.6', ratedKw: 11, tariffId: other.id });
  await link.charge(at('10:00'), at('11:00'), 1000);
  await link.charge(inMinutes(2), inMinutes(9), 1000);
  expect((await ordersOf(server, pile)).map(({ amountFen }) => amountFen)).toEqual([50, 50, 100, 200]);
  expect((await server.send(deleteTariffs, { ids: [id] })).msg).toContain('orders were priced by it');
});

test('only changed prices make a version, which can be scheduled and withdrawn but not backdated', async () => {
  const { id } = await server.call(editTariff, { name: 'T', periods: allDay('0.5') });
  await server.call(editTariff, { id, name: 'Renamed', periods: [period('00:00', '24:00', '0.500')] });
  await server.call(editTariff, { id, name: 'Renamed', periods: allDay('0.6'), effectiveOn: addDays(TEST_DAY, 30) });
  expect(await faults({ id, periods: allDay('0.7'), effectiveOn: TEST_DAY })).toHaveProperty('effectiveOn');

  const { periods, versions } = await server.call(getTariff, { id });
  expect([periods[0].price, versions.map(({ state }) => state)]).toEqual(['0.5', ['scheduled', 'current']]);
  expect((await server.send(cancelTariffVersion, versions[1])).code).toBe(409);
  await server.call(cancelTariffVersion, versions[0]);
  expect((await server.call(getTariff, { id })).versions).toHaveLength(1);
});

test('one tariff is the default, and one that a pile uses cannot be deleted', async () => {
  const { id } = await server.call(editTariff, { name: 'New default', isDefault: true, periods: allDay('0.5') });
  expect((await server.call(listTariffs, { isDefault: true })).list).toMatchObject([{ id }]);
  await addPile(server, { tariffId: id });
  expect((await server.send(deleteTariffs, { ids: [id] })).msg).toContain('still has piles (1)');
});

test('the calculator gives what an order would', async () => {
  const charge = { ...HUBEI_RATES, day: '2026-03-18', minutes: 360, powerKw: 7 };
  expect(await server.call(tryTariff, { ...charge, start: '19:30' })).toMatchObject({
    energyWh: 42_000,
    amountFen: 2559,
  });
  expect(await server.call(tryTariff, { ...charge, start: '23:00' })).toMatchObject({
    amountFen: 1806,
    spans: [{ band: 'valley' }],
  });
});

const inDays = (days) => dayOf(Date.now() + days * DAY_MS, server.app.zone);
const hubei = (prices = {}) => HUBEI_RATES.periods.map((each) => ({ ...each, price: prices[each.band] ?? each.price }));
const edit = (id, prices, more = {}) => server.call(editTariff, { id, name: 'H', periods: hubei(prices), ...more });
const daysAgo = (days, input) =>
  server.app.change(SYSTEM, (change) => saveTariff(change.as({ atMs: Date.now() - days * DAY_MS }), input));

/** Each version's valley, flat and sharp price, oldest first. */
async function pricesOf(id) {
  const { versions } = await server.call(getTariff, { id });
  const price = (periods, wanted) => periods.find(({ band }) => band === wanted).price;
  return versions
    .map(({ periods }) => ['valley', 'flat', 'sharp'].map((band) => price(periods, band)).join(' '))
    .reverse();
}

test('a scheduled version keeps its own change and inherits all others, until it is withdrawn', async () => {
  const { id } = await edit(undefined, {});
  await edit(id, { valley: '0.40' }, { effectiveOn: inDays(30) });
  await edit(id, { flat: '0.60' }, { effectiveOn: inDays(60) });
  const tiers = { cycle: 'year', steps: [{ aboveKwh: 2760, extra: '0.05' }] };
  await edit(id, { sharp: '0.80' }, { tiers });
  expect(await pricesOf(id)).toEqual(['0.43 0.58 0.78', '0.43 0.58 0.80', '0.40 0.58 0.80', '0.40 0.60 0.80']);

  const { versions, version } = await server.call(getTariff, { id });
  expect(versions.map((each) => each.tiers)).toEqual([tiers, tiers, tiers, undefined]);
  await server.call(cancelTariffVersion, versions[1]);
  expect((await pricesOf(id)).slice(1)).toEqual(['0.43 0.58 0.80', '0.43 0.60 0.80']);
  expect((await server.send(editTariff, { id, version, name: 'H', periods: hubei() })).code).toBe(409);
});

test('an edit for the day of a scheduled version changes that version', async () => {
  const { id } = await edit(undefined, {});
  await edit(id, { valley: '0.40' }, { effectiveOn: inDays(30) });
  await edit(id, { flat: '0.60' }, { effectiveOn: inDays(60) });
  await edit(id, { valley: '0.41' }, { effectiveOn: inDays(30) });
  await edit(id, { sharp: '0.80' }, { effectiveOn: inDays(30) });
  expect(await pricesOf(id)).toEqual(['0.43 0.58 0.78', '0.41 0.58 0.80', '0.41 0.60 0.80']);
});

test.each([
  ["today's prices unchanged", {}, {}, '0.43 0.58 0.78'],
  [
    "an edit of that day's prices",
    { flat: '0.60' },
    { basedOn: { periods: hubei({ valley: '0.40' }) } },
    '0.43 0.60 0.78',
  ],
  ['exact prices', { flat: '0.60' }, { basedOn: null }, '0.43 0.60 0.78'],
])('a price for a while is ended by %s', async (_, prices, more, expected) => {
  const { id } = await edit(undefined, {});
  await edit(id, { valley: '0.40' }, { effectiveOn: inDays(30) });
  await edit(id, prices, { effectiveOn: inDays(60), ...more });
  expect((await pricesOf(id)).at(-1)).toBe(expected);
});

test('an edit that was read before scheduled prices began does not bring the old ones back', async () => {
  const { id } = await daysAgo(9, { name: 'H', periods: hubei() });
  await daysAgo(8, { id, name: 'H', periods: hubei({ valley: '0.40' }), effectiveOn: inDays(-1) });
  const readEarlier = { id, version: 2, name: 'H', note: 'Checked', periods: hubei() };
  expect(await server.send(editTariff, readEarlier)).toMatchObject({
    code: 409,
    msg: expect.stringContaining('have begun'),
  });
  await server.call(editTariff, { ...readEarlier, basedOn: { periods: hubei() } });
  expect(await pricesOf(id)).toEqual(['0.43 0.58 0.78', '0.40 0.58 0.78']);

  const { version, note } = await server.call(getTariff, { id });
  await edit(id, {}, { version });
  expect([note, (await pricesOf(id)).at(-1)]).toEqual(['Checked', '0.43 0.58 0.78']);
});

test('a correction has the number of its version, and edits in quick succession are no corrections', async () => {
  const { id } = await edit(undefined, {});
  for (const valley of ['0.41', '0.42']) await edit(id, { valley });
  const [, second] = (await server.call(getTariff, { id })).versions;
  await server.app.change(SYSTEM, (change) => mendVersion(change, second.id, HUBEI_RATES));
  expect((await server.call(getTariff, { id })).versions).toMatchObject([
    { number: 3, state: 'current', correctsId: null },
    { number: 2, state: 'past', correctsId: second.id },
    { number: 2, state: 'past', correctsId: null },
    { number: 1, state: 'past', correctsId: null },
  ]);
});

test('a tariff that a pile once used stays for its late charges, and one chosen by mistake can go', async () => {
  const [first, mistake, second] = [
    await edit(undefined, {}),
    await edit(undefined, {}),
    await edit(undefined, { flat: '2' }),
  ];
  const pile = await addPile(server, { tariffId: mistake.id });
  const give = ({ id }) =>
    server.call(editPile, { id: pile.id, code: pile.code, protocol: 'ocpp1.6', ratedKw: 11, tariffId: id });
  await give(first);
  await server.call(deleteTariffs, { ids: [mistake.id] });
  const link = await dial(server, pile);
  await give(second);
  expect((await server.send(deleteTariffs, { ids: [first.id] })).msg).toContain('piles once used it (1)');
  await link.charge(at('10:00'), at('11:00'), 1000);
  expect(await ordersOf(server, pile)).toMatchObject([{ amountFen: 58 }]);
});
