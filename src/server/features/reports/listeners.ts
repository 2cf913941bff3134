import type { Listeners } from '../../kernel/change';
import { anyOf, contains } from '../../platform/db/conditions';

export const reportListeners: Listeners = {
  ownerErased({ tx }, { identity: { owner } }) {
    const filtersBy = (name: string, value: string) =>
      contains('filters', JSON.stringify({ [name]: value }).slice(1, -1));
    return tx
      .deleteFrom('savedViews')
      .where(anyOf(filtersBy('ownerId', String(owner.id)), filtersBy('ownerName', owner.name)))
      .execute();
  },
};
