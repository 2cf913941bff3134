import { afterAll, expect, test } from 'vitest';
import { addMonths, monthOf } from '../../../calendar/months';
import { correctOrder, listOrderChanges, previewCorrection } from '../../../contract/corrections/corrections';
import { getOrder } from '../../../contract/orders/orders';
import { editOwner } from '../../../contract/owners/owners';
import { editShare } from '../../../contract/shares/shares';
import { closeMonth, getStatement } from '../../../contract/statements/statements';
import { editTariff } from '../../../contract/tariffs/tariffs';
import { addPile, at, dial, TEST_DAY } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';
import { pruneReadings } from '../orders/retention';

const server = await startTestServer();
afterAll(server.close);

const reason = '复核';
const periods = [{ band: 'flat', from: '00:00', to: '00:00', price: '0.50' }];
const { id: tariffId } = await server.call(editTariff, { name: '一口价', periods });

/** 42 kWh across three bands, for 25.59. */
async function evening(from = at('19:30'), to = at('25:30')) {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  const id = await link.charge(from, to, 42_000);
  const order = () => server.call(getOrder, { id });
  const correct = (fields) => server.call(correctOrder, { id, reason, ...fields }).then(order);
  return { ...pile, pileId: pile.id, link, id, order, correct };
}

test('energy, tariff and amount are corrected, corrected again and put back, and all stays in the history', async () => {
  const { id, correct } = await evening();
  expect(await correct({ energyWh: 21_000 })).toMatchObject({ amountFen: 1279, flags: ['corrected', 'settled'] });
  expect(await correct({ tariffId })).toMatchObject({ energyWh: 21_000, amountFen: 1050, tariff: { id: tariffId } });
  const set = await correct({ amountFen: 999 });
  expect(set).toMatchObject({ amountFen: 999, lines: [{ amountFen: 999 }] });
  expect(set.flags).toContain('amountSet');
  expect(await correct({ energyWh: null })).toMatchObject({ energyWh: 42_000, amountFen: 2100, flags: ['corrected'] });

  const { list } = await server.call(listOrderChanges, { orderId: id });
  expect(list.map(({ before, after }) => [before.amountFen, after.amountFen])).toEqual([
    [999, 2100],
    [1050, 999],
    [1279, 1050],
    [2559, 1279],
  ]);
  expect(list[2]).toMatchObject({ kind: 'correction', by: 'admin', reason, after: { tariffName: '一口价' } });
});

test('a set amount is spread over the lines, which add up', async () => {
  const { lines } = await (await evening()).correct({ amountFen: 1000 });
  expect(lines.map(({ amountFen }) => amountFen)).toEqual([427, 279, 294]);
});

test('a preview stores nothing, and its digest refuses a correction once the figures have moved', async () => {
  const { id, order, correct } = await evening();
  const request = { id, reason, tariffId };
  const effect = await server.call(previewCorrection, request);
  expect(effect).toMatchObject({ orders: 1, beforeFen: 2559, afterFen: 2100, list: [{ id, isClosed: false }] });
  expect(await order()).toMatchObject({ amountFen: 2559, flags: [] });
  expect((await server.call(listOrderChanges, { orderId: id })).total).toBe(0);

  await correct({ energyWh: 40_000 });
  expect(await server.send(correctOrder, { ...request, shown: effect.digest })).toMatchObject({
    code: 409,
    data: { reason: 'figuresChanged' },
  });
  const { digest } = await server.call(previewCorrection, request);
  expect(await server.call(correctOrder, { ...request, shown: digest })).toMatchObject({ afterFen: 2000 });
});

test('a neighbour with a share pays as a guest, and anyone else gets the order as their own', async () => {
  const { code, ownerId, correct } = await evening();
  const [guest, stranger] = [
    await server.call(editOwner, { name: '邻居', phone: '13800000001' }),
    await server.call(editOwner, { name: '买家', phone: '13800000002' }),
  ];
  await server.call(editShare, {
    pileCode: code,
    guestId: guest.id,
    validFrom: TEST_DAY,
    from: '00:00',
    to: '00:00',
    serviceFee: '0.40',
    platformPercent: 10,
  });
  expect(await correct({ payerId: guest.id })).toMatchObject({
    ownerId,
    guestId: guest.id,
    amountFen: 4239,
    platformFen: 168,
  });
  expect(await correct({ amountFen: 2000 })).toMatchObject({ amountFen: 2000, platformFen: 79, ownerFen: 1921 });
  expect(await correct({ payerId: stranger.id, amountFen: null })).toMatchObject({
    ownerId: stranger.id,
    guestId: null,
    amountFen: 2559,
    ownerFen: null,
  });
  expect(await correct({ payerId: ownerId })).toMatchObject({ ownerId, guestId: null });
});

test('what cannot be corrected is refused with its cause', async () => {
  const { id, link } = await evening();
  const running = await link.start(at('30:00'), 0);
  const refusalOf = async (input, client = server) =>
    (await client.send(correctOrder, { id, reason, ...input })).data.reason;
  expect(await refusalOf({})).toBe('nothingToCorrect');
  expect(await refusalOf({ id: running, energyWh: 1 })).toBe('orderNotFinished');
  expect(await refusalOf({ tariffId: 9999 })).toBe('unknownRecord');
  expect(await refusalOf({ energyWh: 1 }, await server.addUser(['Editor']))).toBe('forbidden');
});

test('a closed month stays as it was, and the difference is an adjustment', async () => {
  const month = addMonths(monthOf(Date.now(), 'Asia/Shanghai'), -3);
  const { id, ownerId } = await evening(`${month}-10T19:30:00+08:00`, `${month}-11T01:30:00+08:00`);
  await server.call(closeMonth, { month });
  const closed = await server.call(getStatement, { ownerId, month });
  expect((await server.call(correctOrder, { id, reason, tariffId })).list).toMatchObject([{ isClosed: true }]);
  expect(await server.call(getStatement, { ownerId, month })).toEqual(closed);
  expect(await server.call(getStatement, { ownerId, month: addMonths(month, 1) })).toMatchObject({
    adjustmentFen: 2100 - 2559,
  });
});

test('an order whose readings are pruned is corrected like any other', async () => {
  const { pileId, id, order, correct } = await evening();
  const { tariff } = await order();
  while (await server.app.commit((tx) => pruneReadings(tx, -1, Date.now())));
  expect(await correct({ tariffId })).toMatchObject({ pileId, readingsPruned: true, amountFen: 2100 });
  expect(await correct({ tariffId: tariff.id })).toMatchObject({ amountFen: 2559 });
  expect(await correct({ energyWh: 21_000 })).toMatchObject({ energyWh: 21_000, amountFen: 1279 });
  expect((await server.send(correctOrder, { id, reason, energyWh: null })).code).toBe(400);
});
