import type { Listeners } from '../../kernel/change';

export const serviceDeskListeners: Listeners = {
  ownerErased: ({ tx }, { identity }) => tx.deleteFrom('calls').where('ownerId', '=', identity.owner.id).execute(),
};
