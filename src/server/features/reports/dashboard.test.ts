import { afterAll, expect, test } from 'vitest';
import { addDays } from '../../../calendar/business-time';
import { getOrder, listOrders, settleOrder } from '../../../contract/orders/orders';
import { editPile } from '../../../contract/piles/piles';
import { getDashboard } from '../../../contract/reports/dashboard';
import { addPile, at, dial, TEST_DAY } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const PERIOD = { from: addDays(TEST_DAY, -1), to: addDays(TEST_DAY, 2) };
const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);

async function finished(filters) {
  const { list, total, totals } = await server.call(listOrders, { ...filters, status: 'finished' });
  return { list, total: { orders: total, ...totals } };
}

/** Holds every figure against the list that it links to. */
async function expectAgreement() {
  for (const place of [{}, { region: 'central' }, { regionCode: '440000' }]) {
    const filters = { ...PERIOD, ...place };
    const dashboard = await server.call(getDashboard, filters);
    const { list, total } = await finished(filters);
    expect(dashboard.total).toEqual({ ...total, surchargeFen: sum(list, 'surchargeFen') });
    expect(dashboard.hourWh.reduce((a, b) => a + b)).toBe(total.energyWh);
    expect(sum(dashboard.provinces, 'amountFen')).toBe(total.amountFen);
    for (const { day, ...figures } of dashboard.days)
      expect(figures).toEqual((await finished({ ...place, from: day, to: day })).total);
    for (const { code, ...figures } of dashboard.provinces.filter((province) => province.code)) {
      expect(figures).toEqual((await finished({ ...PERIOD, regionCode: code })).total);
    }
    const lines = (await Promise.all(list.map((order) => server.call(getOrder, order)))).flatMap(
      (order) => order.lines,
    );
    for (const { band, ...figures } of dashboard.bands) {
      const own = lines.filter((line) => line.band === band);
      expect(figures).toEqual({ energyWh: sum(own, 'energyWh'), amountFen: sum(own, 'amountFen') });
    }
  }
}

test('the figures agree with the orders, late and corrected ones too', async () => {
  const piles = [
    await addPile(server, { regionCode: '420106' }),
    await addPile(server, { regionCode: '440305' }),
    await addPile(server),
  ];
  const [wuhan, shenzhen, nowhere] = await Promise.all(piles.map((pile) => dial(server, pile)));
  const evening = await wuhan.charge(at('19:30'), at('25:30'), 42_000);
  const alone = await server.call(getDashboard, PERIOD);
  expect(alone.total).toEqual({ orders: 1, energyWh: 42_000, amountFen: 2559, surchargeFen: 0 });
  expect(alone.hourWh).toEqual([7000, 3500, ...Array(17).fill(0), 3500, 7000, 7000, 7000, 7000]);

  const doubted = await shenzhen.charge(at('30:00'), at('32:00'), 900_000);
  const lostStop = await shenzhen.start(at('40:00'), 0);
  await shenzhen.start(at('45:00'), 9000);
  await nowhere.charge(at('06:10'), at('07:20'), 7001);
  await expectAgreement();

  await server.call(settleOrder, { id: doubted, reason: 'meter photo', energyWh: 9001 });
  await shenzhen.stop(lostStop, at('42:00'), 9000);
  await wuhan.sample(evening, at('23:00'), { value: '11000' });
  await expect.poll(async () => (await server.call(getOrder, { id: evening })).amountFen).not.toBe(2559);
  await server.call(editPile, {
    id: piles[2].id,
    code: piles[2].code,
    protocol: 'ocpp1.6',
    ratedKw: 11,
    regionCode: '430100',
  });
  await expectAgreement();

  const { total, provinces } = await server.call(getDashboard, PERIOD);
  expect([total.energyWh, provinces.map(({ code }) => code)]).toEqual([67_002, ['420000', '440000', '430000']]);
  const nextDay = addDays(TEST_DAY, 1);
  expect((await server.call(getDashboard, { from: nextDay, to: nextDay })).previous.energyWh).toBe(49_001);
});

test("a pile's figures follow it to another department", async () => {
  const departmentId = await server.app.commit(async (tx) => {
    await tx
      .insertInto('roles')
      .values({ name: 'Local', permissions: '["read:order"]', limitedToDepartment: 1, createdAtMs: 0 })
      .execute();
    return (
      await tx
        .insertInto('departments')
        .values({ name: 'South', createdAtMs: 0 })
        .returning('id')
        .executeTakeFirstOrThrow()
    ).id;
  });
  const local = await server.addUser(['Local'], departmentId);
  const pile = await addPile(server);
  await (await dial(server, pile)).charge(at('10:00'), at('11:00'), 5000);
  expect(await local.call(getDashboard, PERIOD)).toMatchObject({
    total: { orders: 0 },
    provinces: [],
    faultsByModel: null,
  });
  await server.call(editPile, { id: pile.id, code: pile.code, protocol: 'ocpp1.6', ratedKw: 11, departmentId });
  expect((await local.call(getDashboard, PERIOD)).total).toEqual({
    orders: 1,
    energyWh: 5000,
    amountFen: 290,
    surchargeFen: 0,
  });
  await expectAgreement();
});

test('a period that is backwards or too long is refused', async () => {
  for (const from of ['2026-03-19', '2020-01-01']) {
    expect((await server.send(getDashboard, { from, to: '2026-03-18' })).data.fields).toHaveProperty('to');
  }
});
