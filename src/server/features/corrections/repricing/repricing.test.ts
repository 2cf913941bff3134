import { afterAll, expect, test } from 'vitest';
import { addDays, DAY_MS, HOUR_MS } from '../../../../calendar/business-time';
import { editDepartment } from '../../../../contract/accounts/departments';
import { editRole } from '../../../../contract/accounts/roles';
import { correctOrder, listOrderChanges } from '../../../../contract/corrections/corrections';
import {
  getRepricing,
  listRepricingItems,
  listRepricings,
  previewReprice,
  reprice,
} from '../../../../contract/corrections/repricing';
import { listOrders } from '../../../../contract/orders/orders';
import { editTariff, getTariff } from '../../../../contract/tariffs/tariffs';
import { SYSTEM } from '../../../kernel/actor';
import { addPile, at, dial, ordersOf, TEST_DAY } from '../../../testing/test-pile';
import { startTestServer } from '../../../testing/test-server';
import { addFinishedCharges } from '../../orders/intake/finished-charges';
import { pileOf } from '../../piles/find';
import { prunePreviews } from '../jobs';
import { beginRun } from './run';

const server = await startTestServer();
afterAll(server.close);

const flat = (price) => [{ band: 'flat', from: '00:00', to: '00:00', price }];
let tariffs = 0;
const addTariff = async (price) =>
  (await server.call(editTariff, { name: `电价${++tariffs}`, periods: flat(price) })).id;
const days = { from: TEST_DAY, to: TEST_DAY, reason: '选错电价' };
const amountsOf = async (pile) => (await ordersOf(server, pile)).map(({ amountFen }) => amountFen);

/** A pile with a charge of 10 kWh on the test day, and one on the day after. */
async function twoCharges(fields) {
  const pile = await addPile(server, fields);
  const link = await dial(server, pile);
  const ids = [
    await link.charge(at('10:00'), at('12:00'), 10_000),
    await link.charge(at('34:00'), at('36:00'), 10_000),
  ];
  return { ...pile, link, ids };
}

test("a pile's days are previewed, repriced once, and kept in each order's history", async () => {
  const pile = await twoCharges();
  const request = { ...days, pileCode: pile.code, toTariffId: await addTariff('0.50') };
  const preview = await server.call(previewReprice, request);
  expect(preview).toMatchObject({ status: 'previewed', orders: 1, beforeFen: 580, afterFen: 500 });
  expect((await server.call(listRepricingItems, { repricingId: preview.id })).list).toMatchObject([
    { id: pile.ids[0], pileCode: pile.code, afterFen: 500 },
  ]);
  expect(await amountsOf(pile)).toEqual([580, 580]);
  expect((await server.call(listRepricings, {})).total).toBe(0);

  for (const previewId of [preview.id, preview.id, undefined]) await server.call(reprice, { ...request, previewId });
  expect(await amountsOf(pile)).toEqual([500, 580]);
  expect((await server.call(listOrderChanges, { orderId: pile.ids[0] })).list).toMatchObject([
    { kind: 'repricing', by: 'admin', reason: days.reason },
  ]);
});

test('a preview no longer holds after a correction, a late charge, another request or new prices', async () => {
  const pile = await twoCharges();
  const toTariffId = await addTariff('0.50');
  const request = { ...days, pileCode: pile.code, toTariffId };
  for (const meanwhile of [
    () => server.call(correctOrder, { id: pile.ids[0], energyWh: 9000, reason: '复核' }).then(() => ({})),
    () => pile.link.charge(at('14:00'), at('15:00'), 1000).then(() => ({})),
    () => ({ to: addDays(TEST_DAY, 1) }),
    () => server.call(editTariff, { id: toTariffId, name: '改价', periods: flat('0.51') }).then(() => ({})),
  ]) {
    const { id: previewId } = await server.call(previewReprice, request);
    expect((await server.send(reprice, { ...request, ...(await meanwhile()), previewId })).data.reason).toBe(
      'figuresChanged',
    );
  }
  expect(await amountsOf(pile)).toEqual([522, 58, 580]);
});

test('a mended price reprices its days, leaves a set amount alone, and prices late charges', async () => {
  const tariffId = await addTariff('5.00');
  const [pile, byHand] = [await twoCharges({ tariffId }), await twoCharges({ tariffId })];
  await server.call(correctOrder, { id: byHand.ids[0], amountFen: 1, reason: '补偿' });
  const [{ id: versionId }] = (await server.call(getTariff, { id: tariffId })).versions;
  const request = { ...days, tariffId, mendVersionId: versionId, periods: flat('0.50') };
  expect(await server.call(previewReprice, request)).toMatchObject({
    orders: 1,
    kept: 1,
    beforeFen: 5000,
    afterFen: 500,
  });
  expect((await server.call(getTariff, { id: tariffId })).versions).toHaveLength(1);

  expect(await server.call(reprice, request)).toMatchObject({ status: 'done', done: 1 });
  await pile.link.charge(at('14:00'), at('15:00'), 1000);
  expect([await amountsOf(pile), await amountsOf(byHand)]).toEqual([
    [500, 50, 5000],
    [1, 5000],
  ]);
  expect((await server.send(reprice, request)).data.reason).toBe('staleEdit');
  await server.call(reprice, { ...days, to: addDays(TEST_DAY, 1), tariffId });
  expect(await amountsOf(pile)).toEqual([500, 50, 500]);
});

test('an account that is limited to a department reprices and sees only its own', async () => {
  const { id: departmentId } = await server.call(editDepartment, { name: 'Depot' });
  await server.call(editRole, {
    role: 'Local',
    btnRolesCheckedList: ['correct:order', 'write:tariff'],
    limitedToDepartment: true,
  });
  const local = await server.addUser(['Local'], departmentId);
  const tariffId = await addTariff('1.00');
  const [own, other] = [await twoCharges({ tariffId, departmentId }), await twoCharges({ tariffId })];
  await local.call(reprice, { ...days, tariffId, toTariffId: await addTariff('0.50') });
  expect([await amountsOf(own), await amountsOf(other)]).toEqual([
    [500, 1000],
    [1000, 1000],
  ]);
  expect((await local.call(listRepricings, {})).total).toBe(1);
  expect((await local.send(reprice, { ...days, tariffId, mendVersionId: 1, periods: flat('0.1') })).code).toBe(403);
});

test('a run goes on after a restart, and skips an order that changed before its turn', async () => {
  const tariffId = await addTariff('1.00');
  const pile = await pileOf(server.app.db, (await addPile(server, { tariffId })).id);
  const charges = Array.from({ length: 230 }, (_, index) => {
    const atMs = Date.parse(at('10:00')) - index * 2 * HOUR_MS;
    return {
      pile,
      start: { connector: 1, tag: null, atMs, milliWh: 0 },
      stop: { atMs: atMs + HOUR_MS, milliWh: 2_000_000, reason: null, readings: [] },
    };
  });
  await server.app.commit((tx) => addFinishedCharges(tx, server.app.zone, charges));
  const { id, orders } = await server.call(previewReprice, {
    ...days,
    from: addDays(TEST_DAY, -30),
    tariffId,
    toTariffId: await addTariff('0.50'),
  });
  await expect
    .poll(() => server.call(getRepricing, { id }), { timeout: 20_000 })
    .toMatchObject({ status: 'previewed', orders: orders ?? 230 });
  await server.call(correctOrder, { id: (await ordersOf(server, pile))[0].id, energyWh: 1000, reason: '复核' });
  await server.app.change(SYSTEM, (change) => beginRun(change, id));
  await server.restart();

  await expect
    .poll(() => server.call(getRepricing, { id }), { timeout: 20_000 })
    .toMatchObject({ status: 'done', done: 229, skipped: 1 });
  expect((await server.call(listOrders, { pileId: pile.id })).totals.amountFen).toBe(230 * 100);
});

test('previews that nobody accepted are dropped after a day, and runs are kept', async () => {
  const { total } = await server.call(listRepricings, {});
  while (await server.app.commit((tx) => prunePreviews(tx, Date.now() + 2 * DAY_MS)));
  expect(await server.app.db.selectFrom('repricings').select('id').execute()).toHaveLength(total);
});
