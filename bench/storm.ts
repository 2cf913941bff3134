import { setTimeout as sleep } from 'node:timers/promises';
import { listOrders } from '../src/contract/orders/orders';
import type { Identity, Protocol } from '../src/server/testing/light-piles/pile';
import { closeAll, type Pile, readingPiles } from './piles';
import { detail, figure, median, verdict } from './report';
import { SCALE, scaled, TURNS } from './scale';
import { fleetOf, seededStore } from './seed';
import { type Running, startBare, startProduct } from './servers';
import { underLoad } from './steady-load';

const PILES = scaled(10_000);
const READING_EVERY_MS = scaled(10_000, 1000);
const MINUTES_WATCHED = Number(process.env.MINUTES ?? 3) * SCALE;

async function connectAll(server: Running, fleet: Identity[]): Promise<{ piles: Pile[]; seconds: number }> {
  const beganMs = performance.now();
  const piles = await readingPiles(server, fleet);
  return { piles, seconds: (performance.now() - beganMs) / 1000 };
}

async function watchMemory(product: Running, piles: Pile[]): Promise<void> {
  const peaksMb: number[] = [];
  await underLoad(piles, READING_EVERY_MS, async () => {
    for (let second = 0; second < MINUTES_WATCHED * 60; second++) {
      const half = Math.floor(second / 30);
      peaksMb[half] = Math.max(peaksMb[half] ?? 0, product.residentMb());
      await sleep(1000);
    }
  });
  detail(`peak MB in each half minute: ${peaksMb.map(figure).join(', ')}`);
  verdict('MB resident with them all charging', Math.max(...peaksMb), { atMost: 400 });
}

/** Every turn has a new store, so that each pile boots for the first time. */
export async function storm(postgresUrl: string | undefined, protocol: Protocol): Promise<void> {
  const fleet = fleetOf(PILES, [protocol]);
  const ratios: number[] = [];
  for (let turn = 1; turn <= TURNS; turn++) {
    const bare = await startBare(protocol);
    const theirs = await connectAll(bare, fleet);
    await bare.stop();
    closeAll(theirs.piles);

    const store = await seededStore(postgresUrl, fleet);
    const product = await startProduct(store.location);
    const ours = await connectAll(product, fleet);
    const { total } = await product.call(listOrders, { status: 'charging' });
    if (total !== PILES) throw new Error(`Only ${total} of ${PILES} piles are charging`);
    ratios.push(ours.seconds / theirs.seconds);
    detail(`${figure(ours.seconds)} s, bare ${figure(theirs.seconds)} s`);

    if (turn === TURNS) {
      verdict(`Time for ${figure(PILES)} piles to connect, boot and start, against the bare server`, median(ratios), {
        atMost: postgresUrl ? 4 : 2.5,
      });
      if (MINUTES_WATCHED) await watchMemory(product, ours.piles);
    }
    await product.stop();
    closeAll(ours.piles);
    await store.remove();
  }
}
