import { setTimeout as sleep } from 'node:timers/promises';
import { HOUR_MS } from '../src/calendar/business-time';
import { editSupply, PHASES } from '../src/contract/supplies/supplies';
import { dialLightPile } from '../src/server/testing/light-piles/dial';
import { type LightPile, POWER_W } from '../src/server/testing/light-piles/pile';
import type { Pile } from './piles';
import { detail, figure, median, percentile, timed, verdict } from './report';
import { scaled } from './scale';
import { fleetOf, seededStore } from './seed';
import { startProduct } from './servers';
import { underLoad } from './steady-load';

const SUPPLIES = scaled(250, 2);
const PILES_EACH = 40;
/** Two cars on each phase leave room for one more, but only once the idle piles' fallbacks have been lent to it. */
const [MAX_AMPS, CHARGING_EACH] = [100, 6];
const READING_EVERY_MS = scaled(10_000, 500);
const SPELL_MS = scaled(40_000, 1000);
const QUIET_MS = 3000;
const RAISED = /"validTo".*"limit":[1-9]/;

/** Starts a charge. Every message after that is a reading. */
async function charging(pile: LightPile): Promise<Pile> {
  const charge = { number: 1, startMs: Date.now(), startWh: 0 };
  await pile.start(charge);
  let sequence = 0;
  function send(): Promise<unknown> {
    const energyWh = Math.floor(((Date.now() - charge.startMs) * POWER_W) / HOUR_MS);
    return pile.read(charge, { sequence: ++sequence, atMs: Date.now(), energyWh });
  }
  return { send, close: pile.close };
}

export async function supplies(postgresUrl: string | undefined): Promise<void> {
  const fleet = fleetOf(SUPPLIES * PILES_EACH, ['ocpp1.6', 'ocpp2.0.1']);
  const store = await seededStore(postgresUrl, fleet);
  const product = await startProduct(store.location);
  const awaitingLimit = new Map<number, () => void>();
  let [calls, lastCallMs] = [0, 0];
  const piles = fleet.map((identity, index) =>
    dialLightPile(product, {
      ...identity,
      hear(call) {
        [calls, lastCallMs] = [calls + 1, performance.now()];
        if (RAISED.test(call)) awaitingLimit.get(index)?.();
      },
    }),
  );
  await Promise.all(piles.map((pile) => pile.boot()));
  const busy = await Promise.all(piles.filter((_, index) => index % PILES_EACH < CHARGING_EACH).map(charging));
  async function untilQuiet(): Promise<void> {
    do await sleep(QUIET_MS);
    while (performance.now() - lastCallMs < QUIET_MS);
  }

  /** A car comes to each supply, at even intervals. */
  function plugIns(bay: number, then: (index: number) => Promise<unknown>): Promise<number[]> {
    async function plugIn(supply: number): Promise<number> {
      await sleep((supply * SPELL_MS) / SUPPLIES);
      const index = supply * PILES_EACH + bay;
      return timed(() => Promise.all([then(index), charging(piles[index] as LightPile)]));
    }
    return Promise.all(Array.from({ length: SUPPLIES }, (_, supply) => plugIn(supply)));
  }

  await untilQuiet();
  const usualMs = await underLoad(busy, READING_EVERY_MS, () => plugIns(CHARGING_EACH, async () => {}));
  const joiningMs = await timed(async () => {
    for (let first = 0; first < fleet.length; first += PILES_EACH) {
      const own = fleet.slice(first, first + PILES_EACH).map(({ code }, bay) => ({ code, phase: PHASES[bay % 3] }));
      await product.call(editSupply, { name: `Garage ${first}`, maxAmps: MAX_AMPS, piles: own });
    }
    await untilQuiet();
  });
  detail(
    `${figure(fleet.length)} piles joined ${SUPPLIES} supplies in ${figure(joiningMs / 1000)} s, by ${figure(calls)} calls`,
  );

  const callsBefore = calls;
  let limitsMs: number[] = [];
  const limitTo = (index: number): Promise<void> =>
    Promise.race([
      new Promise<void>((heard) => awaitingLimit.set(index, heard)),
      sleep(30_000, undefined, { ref: false }),
    ]);
  const plannedMs = await underLoad(busy, READING_EVERY_MS, async () => {
    limitsMs = await plugIns(CHARGING_EACH + 1, limitTo);
  });
  verdict('From plug-in to a limit in ms, p95', percentile(limitsMs, 95), { atMost: 3000 });
  detail(`${figure((calls - callsBefore) / SUPPLIES)} writes for each of ${SUPPLIES} plug-ins`);
  const [usual = 0, planned = 0] = [usualMs, plannedMs].map((waitsMs) => percentile(waitsMs, 95));
  verdict('Confirmations against those with no supplies, p95', planned / usual, { atMost: 2 });
  detail(
    `${figure(planned)} ms against ${figure(usual)}; medians ${figure(median(plannedMs))} and ${figure(median(usualMs))}`,
  );
  detail(`at most ${figure(product.peakMb())} MB resident`);
  for (const pile of piles) pile.close();
  await product.stop();
  await store.remove();
}
