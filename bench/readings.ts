import { setTimeout as sleep } from 'node:timers/promises';
import { closeAll, type Pile, startPiles } from './piles';
import { detail, figure, median, timed, verdict } from './report';
import { seededStore } from './seed';
import { startBare, startProduct } from './servers';

const PILES = 1000;
const ROUNDS = 5;
const ROUND_MS = 5000;
/** Lets the product's pricing catch up, so that it does not slow the bare server's turn. */
const SETTLE_MS = 3000;

/** Each pile sends its next reading as soon as the last is confirmed. */
async function flood(piles: Pile[], forMs: number): Promise<{ count: number; perSecond: number }> {
  const untilMs = performance.now() + forMs;
  let count = 0;
  async function send(pile: Pile): Promise<void> {
    for (; performance.now() < untilMs; count++) await pile.sample();
  }
  const tookMs = await timed(() => Promise.all(piles.map(send)));
  return { count, perSecond: (count * 1000) / tookMs };
}

export async function readings(postgresUrl: string | undefined): Promise<void> {
  const store = await seededStore(postgresUrl, PILES);
  const [bare, product] = [await startBare(), await startProduct(store.location)];
  const [barePiles, piles] = [await startPiles(bare.url, PILES), await startPiles(product.url, PILES)];
  await flood(barePiles, 1000);
  let confirmed = (await flood(piles, 1000)).count;

  const ratios: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    await sleep(SETTLE_MS);
    const [theirs, ours] = [await flood(barePiles, ROUND_MS), await flood(piles, ROUND_MS)];
    confirmed += ours.count;
    ratios.push(ours.perSecond / theirs.perSecond);
    detail(`${figure(ours.perSecond)} a second, bare ${figure(theirs.perSecond)}`);
  }
  await sleep(SETTLE_MS);
  const { stored } = await store.db
    .selectFrom('readings')
    .select((eb) => eb.fn.countAll<number>().as('stored'))
    .executeTakeFirstOrThrow();
  if (stored !== confirmed) throw new Error(`${confirmed} readings were confirmed, but ${stored} are stored`);
  verdict(`MeterValues a second, against the bare server; all ${figure(stored)} stored`, median(ratios), {
    atLeast: postgresUrl ? 0.3 : 0.5,
  });

  closeAll([...barePiles, ...piles]);
  await Promise.all([bare.stop(), product.stop()]);
  await store.remove();
}
