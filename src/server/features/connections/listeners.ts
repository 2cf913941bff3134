import type { Listeners } from '../../kernel/change';
import { anyOf, contains } from '../../platform/db/conditions';
import { duringTenure, showsCard } from '../owners/erasure/identity';

export const connectionListeners: Listeners = {
  /** Deletes what piles said while they were this owner's, and what other piles said about their cards. */
  ownerErased({ tx }, { identity }) {
    const namesCard = showsCard(identity, 'atMs', (tag) => contains('request', JSON.stringify(tag)));
    return tx
      .deleteFrom('pileMessages')
      .where(anyOf(duringTenure(identity, 'atMs'), namesCard))
      .execute();
  },
};
