import type { Db, Row } from '../../platform/db/database';
import { pileKeyMatches } from './keys';

type Keys = Pick<Row<'piles'>, 'id' | 'keyHash' | 'offeredKeys'>;

/** The hashes of keys that were sent and never answered. They lapse when the key that they were to replace does. */
interface Offers {
  replacing: string | null;
  hashes: string[];
}

const MAX_OFFERS = 5;

export function offeredHashes({ keyHash, offeredKeys }: Keys): string[] {
  const offers: Offers | null = JSON.parse(offeredKeys ?? 'null');
  return offers?.replacing === keyHash ? offers.hashes : [];
}

/** Which of a pile's keys this is. A new key whose confirmation was lost counts too, or the pile would be locked out. */
export function matchingHash(pile: Keys, key: Uint8Array): string | undefined {
  return [pile.keyHash, ...offeredHashes(pile)].find((hash) => pileKeyMatches(hash, key)) ?? undefined;
}

function keysOf(tx: Db, pileId: number): Promise<Keys | undefined> {
  return tx.selectFrom('piles').select(['id', 'keyHash', 'offeredKeys']).where('id', '=', pileId).executeTakeFirst();
}

async function changeOffers(tx: Db, pileId: number, change: (hashes: string[]) => string[]): Promise<void> {
  const pile = await keysOf(tx, pileId);
  if (!pile) return;
  const offers: Offers = { replacing: pile.keyHash, hashes: change(offeredHashes(pile)).slice(-MAX_OFFERS) };
  await tx
    .updateTable('piles')
    .set({ offeredKeys: JSON.stringify(offers) })
    .where('id', '=', pileId)
    .execute();
}

export function offerKey(tx: Db, pileId: number, keyHash: string): Promise<void> {
  return changeOffers(tx, pileId, (hashes) => [...hashes, keyHash]);
}

export function withdrawKey(tx: Db, pileId: number, keyHash: string): Promise<void> {
  return changeOffers(tx, pileId, (hashes) => hashes.filter((each) => each !== keyHash));
}

/** Makes an offered key the pile's only one. Returns false, and does nothing, for any other key. */
export async function acceptOfferedKey(tx: Db, pileId: number, keyHash: string): Promise<boolean> {
  const pile = await keysOf(tx, pileId);
  if (!pile || !offeredHashes(pile).includes(keyHash)) return false;
  await tx.updateTable('piles').set({ keyHash, offeredKeys: null }).where('id', '=', pileId).execute();
  return true;
}
