import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { getOrder, listOrders, listUnmatchedStops } from '../../../contract/orders/orders';
import { getDashboard } from '../../../contract/reports/dashboard';
import { editTariff } from '../../../contract/tariffs/tariffs';
import { PROTOCOLS } from '../light-piles/pile';
import { ordersOf, TEST_KEY } from '../test-pile';
import { newStore, runCommand } from '../test-process';
import { adminAt, clientOf, TEST_PASSWORD } from '../test-server';
import { addPileOf } from '../test-ykc';
import { diceOf } from './dice';
import { resendingPile, stepsFor } from './resending-pile';
import { chinaDayOf, expectedOrder, PERIODS, planCharges, totalOf } from './tally';

/** It fixes the charges, the messages and the faults. How they interleave still differs from run to run. */
const SEED = Number(process.env.FLEET_SEED ?? 1);
const PILES = 12;
const CHARGES_PER_ROUND = 2;
/** Longer than a pile's first patience, so that the thawed node finds messages that the other has stored since. */
const FREEZE_MS = 2500;
const DAY_MS = 86_400_000;
/** Late readings are priced in the background, by a leader that may first have to be chosen. */
const PATIENTLY = { timeout: 60_000, interval: 250 };

/** A real process. Its address changes when it is restarted. */
async function startNode(location) {
  async function launch() {
    const run = runCommand(location, 'serve', '--admin-password', TEST_PASSWORD, '--ykc-port', '0');
    const url = await Promise.race([run.ready, run.ended.then(({ stderr }) => Promise.reject(new Error(stderr)))]);
    const ykcPort = () => Number(/YKC +port (\d+)\n/.exec(run.output.stdout)?.[1]);
    await expect.poll(ykcPort).toBeGreaterThan(0);
    return { run, url, ykcPort: ykcPort() };
  }
  const node = {
    ...(await launch()),
    async killAndRestart() {
      expect(node.run.child.kill('SIGKILL'), `it ended by itself: ${node.run.output.stderr}`).toBe(true);
      await node.run.ended;
      Object.assign(node, await launch());
    },
    async freezeAndThaw() {
      node.run.child.kill('SIGSTOP');
      await sleep(FREEZE_MS);
      node.run.child.kill('SIGCONT');
    },
  };
  return node;
}

/** Has every pile send one round's charges, and lets the fault strike while they are in the middle of it. */
async function playRound(dice, fleet, round, fault) {
  const scripts = fleet.map(({ protocol, charges }) =>
    stepsFor(dice, protocol, charges.slice(round * CHARGES_PER_ROUND, (round + 1) * CHARGES_PER_ROUND)),
  );
  let stepsToFault = Math.floor((scripts.flat().length * dice.between(20, 60)) / 100);
  let strike: () => void;
  const recovered = new Promise<void>((resolve) => (strike = resolve)).then(fault);
  async function play(pile, steps) {
    for (const step of steps) {
      await pile.take(step);
      if (--stepsToFault === 0) strike();
    }
  }
  await Promise.all([recovered, ...fleet.map(({ pile }, index) => play(pile, scripts[index]))]);
}

async function shownOrders(admin, pile) {
  const details = await Promise.all((await ordersOf(admin, pile)).map(({ id }) => admin.call(getOrder, { id })));
  return details
    .map((order) => ({ ...order, startMs: Date.parse(order.startedAt), endMs: Date.parse(order.endedAt) }))
    .sort((a, b) => a.startMs - b.startMs);
}

function expectedDashboard(orders) {
  const counted = (some) => ({ orders: some.length, ...totalOf(some) });
  const dayOf = ({ startMs }) => chinaDayOf(startMs);
  const lines = orders.flatMap((order) => order.lines);
  return {
    total: { ...counted(orders), surchargeFen: 0 },
    days: [...new Set(orders.map(dayOf))]
      .sort()
      .map((day) => ({ day, ...counted(orders.filter((order) => dayOf(order) === day)) })),
    bands: Object.fromEntries(lines.map(({ band }) => [band, totalOf(lines.filter((line) => line.band === band))])),
  };
}

async function shownDashboard(admin, fromMs) {
  const { total, days, bands } = await admin.call(getDashboard, {
    from: chinaDayOf(fromMs),
    to: chinaDayOf(Date.now()),
  });
  const hasAny = ({ orders, energyWh, amountFen }) => orders || energyWh || amountFen;
  return {
    total,
    days: days.filter(hasAny),
    bands: Object.fromEntries(bands.filter(hasAny).map(({ band, ...sums }) => [band, sums])),
  };
}

describe.skipIf(!process.env.TEST_DATABASE_URL)('a mixed fleet on two nodes', { timeout: 300_000 }, () => {
  test(`every charge is billed once and to the fen, whatever befalls the nodes (FLEET_SEED=${SEED})`, async () => {
    const dice = diceOf(SEED);
    const { location } = await newStore();
    const nodes = await Promise.all([startNode(location), startNode(location)]);
    const faults = dice.shuffled([
      ...nodes.flatMap((node) => [node.killAndRestart, node.freezeAndThaw]),
      () => Promise.all(nodes.map((node) => node.killAndRestart())),
    ]);

    const admin = clientOf(() => nodes[0].url, (await adminAt(nodes[0].url)).token);
    const { id: tariffId } = await admin.call(editTariff, { name: 'Four bands', periods: PERIODS });
    const fromMs = (Math.floor(Date.now() / DAY_MS) - 6) * DAY_MS;
    const fleet = [];
    for (let index = 0; index < PILES; index++) {
      const protocol = PROTOCOLS[index % PROTOCOLS.length];
      const { code, tag } = await addPileOf(admin, protocol, { tariffId });
      const pile = resendingPile({ protocol, code, key: TEST_KEY }, nodes, index);
      onTestFinished(pile.close);
      fleet.push({ protocol, code, pile, charges: planCharges(dice, tag, fromMs, faults.length * CHARGES_PER_ROUND) });
    }

    for (const [round, fault] of faults.entries()) await playRound(dice, fleet, round, fault);

    for (const { protocol, code, charges } of fleet) {
      await expect
        .poll(() => shownOrders(admin, { code }), { ...PATIENTLY, message: `${protocol} pile ${code}` })
        .toMatchObject(charges.map(expectedOrder));
    }
    const orders = fleet.flatMap(({ charges }) => charges.map(expectedOrder));
    for (const node of nodes) {
      const client = clientOf(() => node.url, admin.token);
      const list = { total: orders.length, totals: totalOf(orders) };
      await expect.poll(() => client.call(listOrders, { pageSize: 1 }), PATIENTLY).toMatchObject(list);
      await expect.poll(() => shownDashboard(client, fromMs), PATIENTLY).toEqual(expectedDashboard(orders));
    }
    expect((await admin.call(listUnmatchedStops)).list).toEqual([]);
  });
});
