import { afterAll, expect, test } from 'vitest';
import { addDays } from '../../../calendar/business-time';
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
import { addPile, at, dial, ordersOf, TEST_DAY } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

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
