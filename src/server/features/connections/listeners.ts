import type { Listeners } from '../../kernel/change';
import { anyOf, contains } from '../../platform/db/conditions';
import { forgetCachedCards } from '../commands/cards/cache';
import { duringTenure, showsCard } from '../owners/erasure/identity';

export const connectionListeners: Listeners = {
  // A guest's card expires in the pile when the hours close, but an edit or an end may take the right away sooner.
  async guestHoursChanged(change, { pileId }) {
    const shares = change.tx.selectFrom('shares').select('id').where('pileId', '=', pileId);
    const isNewShare = await shares
      .where('createdAtMs', '=', change.atMs)
      .where('version', '=', 1)
      .where('endedAtMs', 'is', null)
      .executeTakeFirst();
    if (!isNewShare) await forgetCachedCards(change, pileId);
  },

  /** Deletes what piles said while they were this owner's, and what other piles said about their cards. */
  ownerErased({ tx }, { identity }) {
    const namesCard = showsCard(identity, 'atMs', (tag) => contains('request', JSON.stringify(tag)));
    return tx
      .deleteFrom('pileMessages')
      .where(anyOf(duringTenure(identity, 'atMs'), namesCard))
      .execute();
  },
};
