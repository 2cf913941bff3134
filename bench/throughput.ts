import { setTimeout as sleep } from 'node:timers/promises';
import type { Protocol } from '../src/server/testing/light-piles/pile';
import { networkTo } from './network';
import { chargingPiles, closeAll, flatOut, MESSAGES_PER_CHARGE, readingPiles } from './piles';
import { detail, figure, median, verdict } from './report';
import { scaled, TURNS } from './scale';
import { fleetOf, seededStore } from './seed';
import { startBare, startProduct } from './servers';
import { expectCharges, expectReadings } from './stored';

const PILES = scaled(1000);
const WARM_UP_MS = scaled(1000);
const TURN_MS = { bare: scaled(2500, 200), product: scaled(4000, 200) };
/** Lets the product's background work catch up, so that it does not slow the bare server's turn. */
const SETTLE_MS = scaled(2500);

const CHARGES = { pilesAt: chargingPiles, messagesEach: MESSAGES_PER_CHARGE, expectStored: expectCharges };
const READINGS = { pilesAt: readingPiles, messagesEach: 1, expectStored: expectReadings };

/** The product and the bare server take turns at the same work. */
async function againstBare(
  postgresUrl: string | undefined,
  protocol: Protocol,
  { pilesAt, messagesEach, expectStored }: typeof CHARGES,
): Promise<{ share: number; stored: number; roundTripsEach: number }> {
  const fleet = fleetOf(PILES, [protocol]);
  const store = await seededStore(postgresUrl, fleet);
  const network = await networkTo(store.location, 1);
  const [bare, product] = await Promise.all([startBare(protocol), startProduct(network.location)]);
  const [barePiles, piles] = [await pilesAt(bare, fleet), await pilesAt(product, fleet)];
  await flatOut(barePiles, WARM_UP_MS, messagesEach);
  const warmUp = await flatOut(piles, WARM_UP_MS, messagesEach);

  const shares: number[] = [];
  let count = 0;
  const roundTripsBefore = await network.roundTrips();
  for (let turn = 0; turn < TURNS; turn++) {
    await sleep(SETTLE_MS);
    const theirs = await flatOut(barePiles, TURN_MS.bare, messagesEach);
    const ours = await flatOut(piles, TURN_MS.product, messagesEach);
    count += ours.count;
    shares.push(ours.perSecond / theirs.perSecond);
    detail(`${figure(ours.perSecond)} a second, bare ${figure(theirs.perSecond)}`);
  }
  const stored = warmUp.count + count;
  await expectStored(store.db, stored);
  const roundTripsEach = ((await network.roundTrips()) - roundTripsBefore) / count;

  closeAll([...barePiles, ...piles]);
  await Promise.all([bare.stop(), product.stop()]);
  network.close();
  await store.remove();
  return { share: median(shares), stored, roundTripsEach };
}

export async function charges(postgresUrl: string | undefined, protocol: Protocol): Promise<void> {
  const { share, stored, roundTripsEach } = await againstBare(postgresUrl, protocol, CHARGES);
  verdict(`Whole charges a second, against the bare server; all ${figure(stored)} stored and billed`, share, {
    atLeast: postgresUrl ? 0.1 : 0.3,
  });
  if (postgresUrl) verdict('Round trips to PostgreSQL for each charge', roundTripsEach, { atMost: 1 });
}

export async function readings(postgresUrl: string | undefined, protocol: Protocol): Promise<void> {
  if (protocol === 'ykc') detail('a heartbeat follows each reading, and its reply counts as the confirmation');
  const { share, stored } = await againstBare(postgresUrl, protocol, READINGS);
  verdict(`Readings a second, against the bare server; all ${figure(stored)} stored`, share, {
    atLeast: postgresUrl ? 0.25 : 0.5,
  });
}
