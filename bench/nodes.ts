import type { Protocol } from '../src/server/testing/light-piles/pile';
import { networkTo } from './network';
import { chargingPiles, closeAll, flatOut, MESSAGES_PER_CHARGE, type Pile } from './piles';
import { detail, figure, median, verdict } from './report';
import { scaled, TURNS } from './scale';
import { fleetOf, seededStore } from './seed';
import { startProduct } from './servers';
import { expectCharges } from './stored';

/** So few that a node mostly waits for the database, and two cores can carry two nodes. */
const PILES_PER_NODE = 2 * scaled(25);
const TURN_MS = scaled(2500, 200);

/** Both nodes run throughout. In the turns of one node, the other's piles are silent. */
export async function nodes(postgresUrl: string | undefined, protocol: Protocol): Promise<void> {
  if (!postgresUrl) return detail('not measured: it needs TEST_DATABASE_URL');
  const fleet = fleetOf(2 * PILES_PER_NODE, [protocol]);
  const store = await seededStore(postgresUrl, fleet);
  const network = await networkTo(store.location, 5);
  const both = await Promise.all([startProduct(network.location), startProduct(network.location)]);
  const [first, second] = await Promise.all([
    chargingPiles(both[0], fleet.slice(0, PILES_PER_NODE)),
    chargingPiles(both[1], fleet.slice(PILES_PER_NODE)),
  ]);
  const all = [...first, ...second];

  let confirmed = 0;
  async function rateOf(piles: Pile[]): Promise<number> {
    const { count, perSecond } = await flatOut(piles, TURN_MS, MESSAGES_PER_CHARGE);
    confirmed += count;
    return perSecond;
  }
  // The first spell only warms the nodes up.
  await rateOf(all);

  const gains = { samePerNode: [] as number[], sameInAll: [] as number[] };
  const halfOfEach = all.filter((_, index) => index % 2);
  for (let turn = 0; turn < TURNS; turn++) {
    const [one, two, halved] = [await rateOf(first), await rateOf(all), await rateOf(halfOfEach)];
    gains.samePerNode.push(two / one);
    gains.sameInAll.push(halved / one);
    detail(
      `charges a second: ${figure(one)} on one node, ${figure(two)} on two, ${figure(halved)} with half the piles`,
    );
  }
  await expectCharges(store.db, confirmed);
  verdict(`Two nodes against one, with ${PILES_PER_NODE} piles on each`, median(gains.samePerNode), { atLeast: 1.6 });
  detail(`with ${PILES_PER_NODE} piles in all: ${figure(median(gains.sameInAll))}`);

  closeAll(all);
  await Promise.all(both.map((node) => node.stop()));
  network.close();
  await store.remove();
}
