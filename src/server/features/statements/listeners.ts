import type { Listeners } from '../../kernel/change';

export const statementListeners: Listeners = {
  ownerErased: ({ tx }, { identity }) =>
    tx.updateTable('statementEntries').set({ carId: null }).where('ownerId', '=', identity.owner.id).execute(),
};
