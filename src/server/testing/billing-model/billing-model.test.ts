import { expect, onTestFinished, test, vi } from 'vitest';
import { addDays, dayOf, instantAt } from '../../../calendar/business-time';
import { addMonths } from '../../../calendar/months';
import { editApiKey } from '../../../contract/accounts/api-keys';
import { editDepartment } from '../../../contract/accounts/departments';
import { getOrder, listOrders } from '../../../contract/orders/orders';
import { getDashboard } from '../../../contract/reports/dashboard';
import { listBalances } from '../../../contract/shares/ledger';
import { listSharePayments } from '../../../contract/shares/shares';
import { getStatement } from '../../../contract/statements/statements';
import { editTariff, listTariffs } from '../../../contract/tariffs/tariffs';
import { diceOf } from '../mixed-fleet/dice';
import { addPile, TEST_KEY } from '../test-pile';
import { startTestServer } from '../test-server';
import { payerOf } from './model';
import { STEPS } from './steps';
import { reportBacklog } from './world';

const SEEDS = (process.env.MODEL_SEEDS ?? '1,2').split(',').map(Number);
const DAYS = 160;
const CHECKED_EVERY = 40;
const ZONE = 'Asia/Shanghai';
const TIER = { aboveWh: 30_000, extraFenPerKwh: 30 };

const sum = (items, figureOf) => items.reduce((total, item) => total + figureOf(item), 0);
const goToEveningOf = (day) => vi.setSystemTime(instantAt(day, 20 * 60, ZONE));

async function newWorld(seed) {
  const firstDay = '2026-01-10';
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  goToEveningOf(addDays(firstDay, -1));
  const server = await startTestServer();
  onTestFinished(server.close);
  const admin = server.as((await server.call(editApiKey, { name: 'model', role: 'Admin' })).key);

  const periods = [
    { band: 'peak', from: '08:00', to: '18:00', price: '0.5583', serviceFee: '0.11' },
    { band: 'valley', from: '18:00', to: '08:00', price: '0.3583' },
  ];
  const tiers = { cycle: 'month', steps: [{ aboveKwh: TIER.aboveWh / 1000, extra: '0.30' }] };
  const tariffIds = [
    (await admin.call(listTariffs, {})).list[0].id,
    (await admin.call(editTariff, { name: 'Tiered', periods, tiers })).id,
  ];
  const homes = [];
  for (const tariffId of [...tariffIds, ...tariffIds]) homes.push(await addPile(admin, { tariffId }));
  const heldBy = ({ ownerId }) => [{ fromMs: Date.now(), ownerId }];
  return {
    ...{ server, admin, firstDay, today: firstDay, tariffIds, dice: diceOf(seed), shares: [], charges: [], closed: [] },
    departmentId: (await admin.call(editDepartment, { name: 'Installer' })).id,
    people: homes.map(({ ownerId }) => ownerId),
    cards: homes.map((home) => ({ id: home.cardId, tag: home.tag, holders: heldBy(home) })),
    // Few piles, so that steps meet on them.
    piles: homes
      .slice(0, 2)
      .map((home) => ({ id: home.id, code: home.code, key: TEST_KEY, holders: heldBy(home), meterWh: 0 })),
  };
}

async function expectOrdersRight(world) {
  const orders = [];
  for (const charge of world.charges.filter(({ hasStopped }) => hasStopped)) {
    const order = await world.admin.call(getOrder, { id: charge.orderId });
    const energyWh = charge.corrected.energyWh ?? charge.energyWh;
    const isRefunded = order.flags.includes('refunded');
    expect({
      id: order.id,
      status: order.status,
      payerId: order.guestId ?? order.ownerId,
      energyWh: order.energyWh,
      bandsWh: sum(order.lines, (line) => line.energyWh),
      amountFen: order.amountFen,
    }).toEqual({
      id: order.id,
      status: 'finished',
      payerId: payerOf(world, charge),
      energyWh,
      bandsWh: energyWh,
      amountFen: isRefunded ? 0 : (charge.corrected.amountFen ?? sum(order.lines, (line) => line.amountFen)),
    });
    if (!isRefunded && charge.corrected.amountFen === undefined) orders.push(order);
  }
  return orders;
}

function expectSurchargesRight({ tariffIds }, priced, all) {
  const monthOf = ({ startedAt }) => dayOf(Date.parse(startedAt), ZONE).slice(0, 7);
  for (const order of priced) {
    const earlier = all.filter(
      (each) => each.pileId === order.pileId && monthOf(each) === monthOf(order) && each.startedAt < order.startedAt,
    );
    const aboveWh = Math.min(
      order.energyWh,
      Math.max(0, sum(earlier, (each) => each.energyWh) + order.energyWh - TIER.aboveWh),
    );
    const dueFen = order.tariff?.id === tariffIds[1] ? (aboveWh * TIER.extraFenPerKwh) / 1000 : 0;
    // Each of its two bands' surcharges is rounded by itself.
    expect(Math.abs(order.surchargeFen - dueFen), `the surcharge of order ${order.id}`).toBeLessThanOrEqual(1);
  }
}

async function expectBooksRight({ admin, people }, orders) {
  const payments = (await admin.call(listSharePayments, { pageSize: 1000 })).list;
  const { list, totals } = await admin.call(listBalances, {});
  const shared = orders.filter(({ guestId }) => guestId !== null);
  for (const id of people) {
    const billedFen = sum(
      shared,
      (order) => (order.guestId === id ? order.amountFen : 0) - (order.ownerId === id ? order.ownerFen : 0),
    );
    const paidFen = sum(payments, (payment) => (payment.personId === id ? payment.cashFen : 0));
    expect([id, list.find((row) => row.id === id)?.netFen ?? 0]).toEqual([id, billedFen - paidFen]);
  }
  expect(totals).toMatchObject({
    cashFen: sum(payments, (payment) => payment.cashFen),
    incomeFen: sum(shared, (order) => order.platformFen),
  });
  expect(totals.cashFen + totals.owesFen).toBe(totals.isOwedFen + totals.incomeFen);
}

async function expectTotalsAgree({ admin, people, firstDay, today, closed }, orders) {
  // `cars` is only what the page offers to choose from.
  for (const { cars: _, ...statement } of closed)
    expect(await admin.call(getStatement, { ownerId: statement.ownerId, month: statement.month })).toMatchObject(
      statement,
    );
  for (const ownerId of people) {
    const lines = [];
    for (let month = firstDay.slice(0, 7); month <= today.slice(0, 7); month = addMonths(month, 1))
      lines.push(...(await admin.call(getStatement, { ownerId, month })).lines);
    const stated = (isHost) => sum(lines, (line) => ((line.role === 'host') === isHost ? line.amountFen : 0));
    expect({ ownerId, costFen: stated(false), incomeFen: stated(true) }).toEqual({
      ownerId,
      costFen: sum(orders, (order) => ((order.guestId ?? order.ownerId) === ownerId ? order.amountFen : 0)),
      incomeFen: sum(orders, (order) => (order.guestId !== null && order.ownerId === ownerId ? order.ownerFen : 0)),
    });
  }
  const totals = {
    energyWh: sum(orders, (order) => order.energyWh),
    amountFen: sum(orders, (order) => order.amountFen),
  };
  expect((await admin.call(listOrders, { status: 'finished' })).totals).toEqual(totals);
  const { total, bands } = await admin.call(getDashboard, { from: firstDay, to: today });
  expect(total).toMatchObject(totals);
  expect(sum(bands, (band) => band.energyWh)).toBe(totals.energyWh);
}

async function expectAllRight(world) {
  const stale = world.server.app.db.selectFrom('orders').select('id').where('staleSinceMs', 'is not', null);
  await expect.poll(() => stale.execute(), { timeout: 20_000 }).toEqual([]);
  const orders = (await world.admin.call(listOrders, { status: 'finished', pageSize: 1000 })).list;
  expectSurchargesRight(world, await expectOrdersRight(world), orders);
  await expectBooksRight(world, orders);
  await expectTotalsAgree(world, orders);
}

test.each(SEEDS)(
  'bills, books and statements stay right through the random days of seed %i',
  { timeout: 180_000 },
  async (seed) => {
    const world = await newWorld(seed);
    const deck = Object.entries(STEPS).flatMap(([name, [weight]]) => Array(weight).fill(name));
    const ledger = world.server.app.db.selectFrom('ledgerLines').selectAll().orderBy('id');
    const taken = [];
    let booked = [];
    for (let day = 1; day <= DAYS; day++) {
      world.today = addDays(world.firstDay, day);
      goToEveningOf(world.today);
      const name = world.dice.pick(deck);
      if ((await STEPS[name][1](world)) !== false) taken.push(name);
      if (day === DAYS) await reportBacklog(world);
      if (day % CHECKED_EVERY) continue;
      await expectAllRight(world);
      const lines = await ledger.execute();
      expect(lines.slice(0, booked.length)).toEqual(booked);
      booked = lines;
    }
    expect(new Set(taken).size).toBeGreaterThan(Object.keys(STEPS).length - 4);
  },
);
