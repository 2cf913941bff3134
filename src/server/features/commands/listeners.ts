import type { Listeners } from '../../kernel/change';
import { among } from '../../platform/db/conditions';
import { pileRetired } from '../piles/find';
import { forgetCachedCards } from './cards/cache';
import { queueCards } from './maintenance/offline-cards';
import { upkeepOf } from './maintenance/upkeep';
import { cancelQueued } from './queue';

export const commandListeners: Listeners = {
  async pileGivenUp(change, { pileId }) {
    // The pile must stop taking its last owner's cards while it is offline.
    if ((await upkeepOf(change.tx, pileId))?.cardsAcceptedAtMs) await queueCards(change, pileId);
    await forgetCachedCards(change, pileId);
  },

  // It may never connect again, and bulk jobs would wait for it.
  pileRetired: ({ tx }, { pileId }) =>
    tx
      .updateTable('commands')
      .set({ status: 'cancelled', problem: JSON.stringify(pileRetired().text) })
      .where('pileId', '=', pileId)
      .where('status', '=', 'queued')
      .execute(),

  // A move ends the pile's shares.
  pileMoved: (change, { pileId }) => forgetCachedCards(change, pileId),

  async pileEdited({ tx }, { before, after }) {
    if (before.protocol === after.protocol) return;
    await tx.updateTable('pileUpkeep').set({ workarounds: '[]' }).where('pileId', '=', after.id).execute();
  },

  async deviceSwapped({ tx }, { pileId }) {
    await cancelQueued(tx, pileId, ['setWorkLimits']);
    await tx.deleteFrom('pileSettings').where('pileId', '=', pileId).execute();
    await tx.deleteFrom('pileTransfers').where('pileId', '=', pileId).execute();
    await tx.deleteFrom('pileUpkeep').where('pileId', '=', pileId).execute();
    await tx.deleteFrom('cardTypes').where('pileId', '=', pileId).execute();
  },

  ownerErased({ tx }, { identity }) {
    const tags = identity.cardTenures.map(({ tag }) => tag);
    return tx.deleteFrom('cardTypes').where(among('tag', tags)).execute();
  },
};
