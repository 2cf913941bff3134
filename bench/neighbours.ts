import { setTimeout as sleep } from 'node:timers/promises';
import type { StoreLocation } from '../src/server/platform/db/open';
import { type Identity, PROTOCOLS } from '../src/server/testing/light-piles/pile';
import { FLOODS, flood } from './flood';
import { LONG_CHARGE_READINGS, prepareLongCharge } from './long-charge';
import { networkTo } from './network';
import { chargingPiles, closeAll, type Pile } from './piles';
import { detail, figure, median, verdict } from './report';
import { scaled, TURNS } from './scale';
import { fleetOf, type Store, seededStore } from './seed';
import { type Product, startBare, startProduct } from './servers';
import { underLoad } from './steady-load';

const WELL_BEHAVED = scaled(300, 3);
const MESSAGE_EVERY_MS = scaled(1000, 100);
/** The piles that make the trouble come first in the fleet. A multiple of three, so that they begin with OCPP 1.6. */
const TROUBLEMAKERS = 3 * scaled(40, 3);
const QUIET_MS = scaled(2000, 200);
/** The watch goes on for this long after the trouble, because the server may still be busy with it. */
const AFTERMATH_MS = scaled(750, 100);
const FLOOD_MS = scaled(2000, 200);
const EXPORTS = { count: 100, orders: scaled(100_000, 365), forMs: scaled(6000, 500) };
const FREEZE_MS = scaled(4000, 300);

type Work = () => Promise<unknown>;

interface Scene {
  store: Store;
  location: StoreLocation;
  product: Product;
  troublemakers: Identity[];
  /** Prints the well-behaved piles' worst wait during the work that `prepare` returns for each turn. */
  watch(what: string, goalMs: number, prepare: (turn: number) => Promise<Work> | Work): Promise<void>;
}

const ocpp16Among = (fleet: Identity[], turn: number): Identity => fleet[turn * PROTOCOLS.length] as Identity;

async function besideFloods({ product, troublemakers, watch }: Scene): Promise<void> {
  for (const [name, kind] of Object.entries(FLOODS)) {
    await watch(
      `beside a flood of ${name}`,
      250,
      (turn) => () => flood(product, ocpp16Among(troublemakers, turn), kind, FLOOD_MS),
    );
  }
}

function besideLongCharge({ product, store, troublemakers, watch }: Scene): Promise<void> {
  return watch(`beside a charge of ${figure(LONG_CHARGE_READINGS)} readings`, 250, (turn) =>
    prepareLongCharge(product, store.db, ocpp16Among(troublemakers, turn)),
  );
}

/** Asks for all the exports at once, reads those that are served, and hangs up on any that are left at the end. */
async function exportAtOnce({ url, token }: Product): Promise<void> {
  const signal = AbortSignal.timeout(EXPORTS.forMs);
  const counts = { served: 0, refused: 0 };
  async function exportOrders(): Promise<void> {
    const response = await fetch(`${url}/api/order/getList/export`, {
      headers: { authorization: `Bearer ${token}` },
      signal,
    });
    if (!response.ok && response.status !== 429) throw new Error(`An export was answered ${response.status}`);
    counts[response.ok ? 'served' : 'refused']++;
    await response.body?.pipeTo(new WritableStream());
  }
  const unlessCutShort = (error: Error): void => {
    if (!signal.aborted) throw error;
  };
  await Promise.all(Array.from({ length: EXPORTS.count }, () => exportOrders().catch(unlessCutShort)));
  detail(`${counts.served} exports begun, ${counts.refused} refused with 429`);
}

async function besideExports({ product, watch }: Scene): Promise<void> {
  await watch(`beside one account's ${EXPORTS.count} exports`, 250, () => () => exportAtOnce(product));
  detail(`at most ${figure(product.peakMb())} MB resident`);
}

/** The other node is kept busy, so that it is most likely frozen in the middle of a transaction. */
async function besideFrozenNode({ location, troublemakers, watch }: Scene): Promise<void> {
  const other = await startProduct(location);
  async function keepBusy(pile: Pile): Promise<void> {
    for (;;) await pile.send();
  }
  await watch(`while another node is frozen for ${figure(FREEZE_MS / 1000)} s`, 1000, async (turn) => {
    const count = troublemakers.length / 3;
    const piles = await chargingPiles(other, troublemakers.slice(turn * count, (turn + 1) * count));
    return async () => {
      // They end by being cut off, here or by their node.
      const ended = Promise.allSettled(piles.map(keepBusy));
      await sleep(QUIET_MS / 2);
      other.signal('SIGSTOP');
      await sleep(FREEZE_MS);
      other.signal('SIGCONT');
      await sleep(AFTERMATH_MS);
      closeAll(piles);
      await ended;
    };
  });
  await other.stop();
}

const TROUBLES = {
  flood: besideFloods,
  'long-charge': besideLongCharge,
  exports: besideExports,
  frozen: besideFrozenNode,
};
type Trouble = keyof typeof TROUBLES;
export const TROUBLE_NAMES = Object.keys(TROUBLES) as Trouble[];

async function worstWaitMs(piles: Pile[], work: Work): Promise<number> {
  const waitsMs = await underLoad(piles, MESSAGE_EVERY_MS, () => work().then(() => sleep(AFTERMATH_MS)));
  return waitsMs.reduce((worst, each) => Math.max(worst, each), 0);
}

/** The worst wait with no trouble, on bare servers: what the machine and the piles add by themselves. */
async function bareWaitMs(fleet: Identity[]): Promise<number> {
  const [ocpp, ykc] = await Promise.all([startBare('ocpp1.6'), startBare('ykc')]);
  const piles = await chargingPiles({ url: ocpp.url, ykcPort: ykc.ykcPort }, fleet);
  const waitMs = await worstWaitMs(piles, () => sleep(QUIET_MS));
  closeAll(piles);
  await Promise.all([ocpp.stop(), ykc.stop()]);
  return waitMs;
}

export async function neighbours(postgresUrl: string | undefined, trouble: Trouble): Promise<void> {
  if (trouble === 'frozen' && !postgresUrl) return detail('not measured: it needs TEST_DATABASE_URL');
  const fleet = fleetOf(TROUBLEMAKERS + WELL_BEHAVED, PROTOCOLS);
  const [troublemakers, wellBehaved] = [fleet.slice(0, TROUBLEMAKERS), fleet.slice(TROUBLEMAKERS)];
  const bareMs = await bareWaitMs(wellBehaved);
  const store = await seededStore(postgresUrl, fleet, trouble === 'exports' ? EXPORTS.orders : 0, TROUBLEMAKERS);
  const network = await networkTo(store.location, 1);
  const product = await startProduct(network.location);
  const piles = await chargingPiles(product, wellBehaved);
  // The first spell only warms the server up.
  await worstWaitMs(piles, () => sleep(QUIET_MS));
  const quietMs = await worstWaitMs(piles, () => sleep(QUIET_MS));
  detail(`worst wait with no trouble: ${figure(quietMs)} ms, bare ${figure(bareMs)}`);

  const watch: Scene['watch'] = async (what, goalMs, prepare) => {
    const worstMs: number[] = [];
    for (let turn = 0; turn < TURNS; turn++) worstMs.push(await worstWaitMs(piles, await prepare(turn)));
    detail(`${worstMs.map(figure).join(', ')} ms: ${figure(median(worstMs) / bareMs)} times bare`);
    verdict(`Others' worst wait in ms ${what}`, median(worstMs), { atMost: goalMs });
  };
  await TROUBLES[trouble]({ store, location: network.location, product, troublemakers, watch });

  closeAll(piles);
  await product.stop();
  network.close();
  await store.remove();
}
