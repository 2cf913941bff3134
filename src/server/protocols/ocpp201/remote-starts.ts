import { randomInt } from 'node:crypto';
import type { Peer } from '../ocpp-j/dialect';

// Some piles do not repeat a remote start's token in their events, and tie the charge to it by `remoteStartId` alone.

const refOf = (remoteStartId: number): string => `remoteStart|${remoteStartId}`;

/** The id to send with a remote start. It is stored first, as the charge may be reported on another connection. */
export async function newRemoteStartId(pile: Peer, tag: string): Promise<number> {
  const remoteStartId = randomInt(1, 2 ** 31);
  await pile.expectCharge(refOf(remoteStartId), tag);
  return remoteStartId;
}

/** A pile may repeat the id in every event of the charge, and only the first that is stored needs its tag. */
const lastTied = new WeakMap<Peer, string>();

/** Runs `store` with the tag of the remote start that an event names, or with null if there is none to tell. */
export async function withRemoteStartTag<Stored>(
  pile: Peer,
  transactionId: string,
  remoteStartId: number | null,
  store: (tag: string | null) => Promise<Stored>,
): Promise<Stored> {
  const tie = `${remoteStartId}|${transactionId}`;
  if (!remoteStartId || lastTied.get(pile) === tie) return store(null);
  const stored = await store(await pile.expectedTag(refOf(remoteStartId)));
  lastTied.set(pile, tie);
  return stored;
}
