import type { Db } from '../../../platform/db/database';
import { hashPileKey, newPileKey } from '../../piles/keys';
import { acceptOfferedKey, offerKey, withdrawKey } from '../../piles/offered-keys';
import type { Dispatch } from '../kind';
import { saveUpkeep } from './upkeep';

/** For when a pile confirms a new key, or connects with it. */
export async function finishKeyRotation(tx: Db, pileId: number, keyHash: string): Promise<void> {
  if (await acceptOfferedKey(tx, pileId, keyHash)) await saveUpkeep(tx, pileId, { keyRotatedAtMs: Date.now() });
}

/** The new key itself lives only in memory, and only until the pile has answered. */
export function keyRotation(pileId: number): Dispatch {
  const key = newPileKey();
  const hash = hashPileKey(key);
  return {
    send: { action: 'rotateKey', key },
    prepare: (tx) => offerKey(tx, pileId, hash),
    async storeAnswer(tx, { status, isForLater }) {
      // A pile that must restart first goes on with its old key, so both work until it comes in with the new one.
      if (status === 'accepted' && !isForLater) await finishKeyRotation(tx, pileId, hash);
      if (status === 'rejected') await withdrawKey(tx, pileId, hash);
    },
  };
}
