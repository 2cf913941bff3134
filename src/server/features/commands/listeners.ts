import type { Listeners } from '../../kernel/change';
import { queueCards } from './maintenance/offline-cards';
import { upkeepOf } from './maintenance/upkeep';

export const commandListeners: Listeners = {
  async pileGivenUp(change, { pileId }) {
    // The pile must stop taking its last owner's cards while it is offline.
    if ((await upkeepOf(change.tx, pileId))?.cardsAcceptedAtMs) await queueCards(change, pileId);
  },

  async deviceSwapped({ tx }, { pileId }) {
    await tx.deleteFrom('pileSettings').where('pileId', '=', pileId).execute();
    await tx.deleteFrom('pileTransfers').where('pileId', '=', pileId).execute();
    await tx.deleteFrom('pileUpkeep').where('pileId', '=', pileId).execute();
  },
};
