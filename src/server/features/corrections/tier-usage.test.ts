import { afterAll, expect, test } from 'vitest';
import { DAY_MS } from '../../../calendar/business-time';
import { addMonths, monthOf } from '../../../calendar/months';
import { correctOrder } from '../../../contract/corrections/corrections';
import { listTierUsage, previewOpeningUsage, setOpeningUsage } from '../../../contract/corrections/tier-usage';
import { getOrder, settleOrder } from '../../../contract/orders/orders';
import { getDashboard } from '../../../contract/reports/dashboard';
import { getStatement } from '../../../contract/statements/statements';
import { editTariff, getTariff, tryTariff } from '../../../contract/tariffs/tariffs';
import { addPile, dial, ordersOf } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';
import { addFinishedCharges } from '../orders/intake/finished-charges';
import { pruneReadings } from '../orders/retention';
import { pileOf } from '../piles/find';

const server = await startTestServer();
afterAll(server.close);
const { db, commit, zone } = server.app;

const year = addMonths(monthOf(Date.now(), zone), -3).slice(0, 4);
const on = (time) => `${year}-${time}:00+08:00`;
const periods = [{ band: 'flat', from: '00:00', to: '24:00', price: '0.50' }];
const steps = [
  { aboveKwh: 20, extra: '0.10' },
  { aboveKwh: 40, extra: '0.30' },
];
const addTariff = async (name, tiers) => (await server.call(editTariff, { name, periods, tiers })).id;
const monthly = await addTariff('Monthly', { cycle: 'month', steps });
const yearly = await addTariff('Yearly', { cycle: 'year', steps });
const plain = await addTariff('Plain');

async function household(tariffId) {
  const pile = await addPile(server, { tariffId });
  const link = await dial(server, pile);
  return { ...pile, link, charge: (day, kwh) => link.charge(on(`${day}T08:00`), on(`${day}T14:00`), kwh * 1000) };
}

/** Once nothing is left to price. */
async function surcharges(pile) {
  const stale = db.selectFrom('orders').select('id').where('staleSinceMs', 'is not', null);
  await expect.poll(() => stale.execute(), { timeout: 20_000 }).toEqual([]);
  return (await ordersOf(server, pile)).map(({ surchargeFen }) => surchargeFen);
}

test('tiers are saved, kept when left out, removed by null, and checked', async () => {
  const tiers = {
    cycle: 'month',
    steps,
    seasons: [{ months: [7, 8], steps: [{ ...steps[1], extraByBand: { valley: '0.1' } }] }],
  };
  const id = await addTariff('Edited', tiers);
  await server.call(editTariff, { id, name: 'Edited', periods });
  expect(await server.call(getTariff, { id })).toMatchObject({ tiers, versions: [{ tiers }] });
  await server.call(editTariff, { id, name: 'Edited', periods, tiers: null });
  expect((await server.call(getTariff, { id })).tiers).toBeUndefined();

  const wrongs = [
    { steps: steps.toReversed() },
    { steps: [] },
    { seasons: [...tiers.seasons, ...tiers.seasons] },
    { season: [] },
  ];
  for (const wrong of wrongs)
    expect((await server.send(editTariff, { name: 'Wrong', periods, tiers: { ...tiers, ...wrong } })).code).toBe(400);

  const charge = { periods, tiers, day: '2026-03-01', start: '10:00', minutes: 120, powerKw: 5 };
  expect((await server.call(tryTariff, { ...charge, usedKwh: 35 })).amountFen).toBe(500 + 50 + 150);
});

test('a late order reprices the later ones of its cycle, in bills, statements and roll-ups', async () => {
  const [byMonth, byYear] = [await household(monthly), await household(yearly)];
  for (const pile of [byMonth, byYear]) for (const day of ['01-20', '02-05', '01-10']) await pile.charge(day, 15);
  expect([await surcharges(byMonth), await surcharges(byYear)]).toEqual([
    [0, 100, 0],
    [0, 100, 250],
  ]);
  const [, second] = await ordersOf(server, byMonth);
  expect(await server.call(getOrder, { id: second.id })).toMatchObject({
    amountFen: 850,
    electricityFen: 750,
    tierCycle: `${year}-01`,
    tierUsedWh: 15_000,
    lines: [
      { tier: null, energyWh: 15_000, amountFen: 750 },
      { tier: 2, tierWh: 10_000, price: '0.10', amountFen: 100 },
    ],
  });
  const split = { totalFen: 1600, electricityFen: 1500, serviceFen: 0, surchargeFen: 100, energyWh: 30_000 };
  expect(await server.call(getStatement, { ownerId: byMonth.ownerId, month: `${year}-01` })).toMatchObject(split);
  const { total } = await server.call(getDashboard, { from: `${year}-01-01`, to: `${year}-01-31` });
  expect(total).toMatchObject({ energyWh: 60_000, amountFen: 3200, surchargeFen: 200 });
});

test('an order in review counts once it is settled, and settled and pruned orders are repriced too', async () => {
  const pile = await household(monthly);
  const [first, second] = [await pile.charge('01-05', 900), await pile.charge('01-10', 900)];
  await pile.charge('01-15', 10);
  await server.call(settleOrder, { id: second, energyWh: 15_000, reason: 'The meter leapt' });
  expect(await surcharges(pile)).toEqual([null, 0, 50]);
  while (await commit((tx) => pruneReadings(tx, 1, Date.now() + 2 * DAY_MS)));
  await server.call(settleOrder, { id: first, energyWh: 20_000, reason: 'The meter leapt' });
  expect(await surcharges(pile)).toEqual([0, 150, 200]);

  const effect = await server.call(correctOrder, { id: first, energyWh: 0, reason: 'A test charge' });
  expect([effect.orders, await surcharges(pile)]).toEqual([3, [0, 0, 50]]);
});

test('energy counts whatever its tariff, also on a pile that never had tiers, and a set amount stays', async () => {
  const pile = await household(plain);
  const id = await pile.charge('01-20', 15);
  await server.call(correctOrder, { id, tariffId: monthly, reason: 'Behind the household meter' });
  await pile.charge('01-10', 30);
  expect(await surcharges(pile)).toEqual([0, 250]);
  await server.call(correctOrder, { id, amountFen: 500, reason: 'Goodwill' });
  await pile.charge('01-05', 30);
  await surcharges(pile);
  expect(await server.call(getOrder, { id })).toMatchObject({ amountFen: 500, surchargeFen: 187, tierUsedWh: 60_000 });
});

test('orders of one batch count each other, in order of start and then of id', async () => {
  const pile = await pileOf(db, (await household(monthly)).id);
  const charges = ['01-20', '01-10', '01-10'].map((day, index) => ({
    pile,
    start: { connector: index + 1, tag: null, atMs: Date.parse(on(`${day}T08:00`)), milliWh: 0 },
    stop: { atMs: Date.parse(on(`${day}T14:00`)), milliWh: 15_000_000, reason: null, readings: [] },
  }));
  await commit((tx) => addFinishedCharges(tx, zone, charges));
  const stored = db
    .selectFrom('orders')
    .select(['tierUsedWh', 'staleSinceMs'])
    .where('pileId', '=', pile.id)
    .orderBy('id');
  expect(await stored.execute()).toEqual([30_000, 0, 15_000].map((tierUsedWh) => ({ tierUsedWh, staleSinceMs: null })));
});

test('an opening usage shows its effect first, and can be mended', async () => {
  const pile = await household(yearly);
  await pile.charge('01-10', 15);
  const opening = { pileId: pile.id, cycle: year, openingWh: 30_000, reason: "The household's usage" };
  const preview = await server.call(previewOpeningUsage, opening);
  expect([preview.orders, preview.afterFen, await surcharges(pile)]).toEqual([1, 750 + 250, [0]]);
  await pile.charge('02-10', 10);
  expect((await server.send(setOpeningUsage, { ...opening, shown: preview.digest })).code).toBe(409);
  expect((await server.send(setOpeningUsage, { ...opening, cycle: `${year}-01` })).code).toBe(400);

  await server.call(setOpeningUsage, opening);
  expect(await surcharges(pile)).toEqual([250, 300]);
  const { list } = await server.call(listTierUsage, { pileId: pile.id });
  expect(list.at(-1)).toMatchObject({ cycle: year, openingWh: 30_000, chargedWh: 25_000, surchargeFen: 550 });
  await server.call(setOpeningUsage, { ...opening, openingWh: 0 });
  expect(await surcharges(pile)).toEqual([0, 50]);
});
