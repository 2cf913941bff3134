import { setTimeout as sleep } from 'node:timers/promises';
import { listOrders } from '../src/contract/orders/orders';
import { closeAll, type Pile, startPiles } from './piles';
import { detail, figure, median, verdict } from './report';
import { seededStore } from './seed';
import { type Running, startBare, startProduct } from './servers';
import { underLoad } from './steady-load';

const PILES = 10_000;
const ROUNDS = 3;
const READING_EVERY_MS = 10_000;
const MINUTES_WATCHED = Number(process.env.MINUTES ?? 3);

async function connectAll({ url }: Running): Promise<{ piles: Pile[]; seconds: number }> {
  const beganMs = performance.now();
  const piles = await startPiles(url, PILES);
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

/** Every round has a new store, so that each pile boots for the first time. */
export async function storm(postgresUrl: string | undefined): Promise<void> {
  const ratios: number[] = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const bare = await startBare();
    const theirs = await connectAll(bare);
    await bare.stop();
    closeAll(theirs.piles);

    const store = await seededStore(postgresUrl, PILES);
    const product = await startProduct(store.location);
    const ours = await connectAll(product);
    const { total } = await product.call(listOrders, { status: 'charging' });
    if (total !== PILES) throw new Error(`Only ${total} of ${PILES} piles are charging`);
    ratios.push(ours.seconds / theirs.seconds);
    detail(`${figure(ours.seconds)} s, bare ${figure(theirs.seconds)} s`);

    if (round === ROUNDS) {
      verdict('Time for 10,000 piles to connect, boot and start, against the bare server', median(ratios), {
        atMost: 4,
      });
      if (MINUTES_WATCHED) await watchMemory(product, ours.piles);
    }
    await product.stop();
    closeAll(ours.piles);
    await store.remove();
  }
}
