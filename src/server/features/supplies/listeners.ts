import type { Change, Listeners } from '../../kernel/change';
import { cancelQueued } from '../commands/queue';
import { leaveSupply, membershipOf, noteReboots, voidPlans } from './membership';

/** For another device, or another protocol: nothing that the last one held counts. */
async function startAfresh({ tx }: Change, pileId: number): Promise<void> {
  const member = await membershipOf(tx, pileId);
  if (!member) return;
  await cancelQueued(tx, pileId, ['setLimit']);
  await tx
    .updateTable('supplyPiles')
    .set({ planning: null, commandId: null, control: 'pending' })
    .where('pileId', '=', pileId)
    .execute();
  await voidPlans(tx, [member.supplyId]);
}

export const supplyListeners: Listeners = {
  pileRetired: (change, { pileId }) => leaveSupply(change, pileId),
  pileMoved: (change, { pileId }) => leaveSupply(change, pileId),
  deviceSwapped: (change, { pileId }) => startAfresh(change, pileId),
  async pileEdited(change, { before, after }) {
    if (before.protocol !== after.protocol) await startAfresh(change, after.id);
    else if (before.ratedW !== after.ratedW) await noteReboots(change.tx, [after.id]);
  },
};
