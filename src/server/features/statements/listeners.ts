import type { Listeners } from '../../kernel/change';

export const statementListeners: Listeners = {
  async ownerErased({ tx }, { identity: { owner } }) {
    await tx
      .updateTable('statementEntries')
      .set({ carId: null, carName: null })
      .where('ownerId', '=', owner.id)
      .execute();
    await tx.updateTable('statementOmissions').set({ carId: null }).where('ownerId', '=', owner.id).execute();
  },
};
