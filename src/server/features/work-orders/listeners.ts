import type { Change, Listeners } from '../../kernel/change';
import { unaudited } from '../../kernel/change';
import type { Events } from '../../kernel/events';
import { findRecord } from '../../kernel/records';
import { Refusal } from '../../kernel/refusal';
import { underDepartment } from '../../kernel/visibility';
import { eraseFromWorkOrders, prepareErasure } from './erasure';
import { amend, takeStep, workLeftBehind } from './store';

async function checkNoOpenWork({ tx }: Change, { pileId }: Events['pileRetired']): Promise<void> {
  const open = tx.selectFrom('workOrders').select('id').where('pileId', '=', pileId).where('endedAtMs', 'is', null);
  const work = await open.executeTakeFirst();
  if (!work) return;
  throw new Refusal(409, 'workOrderOpen', {
    zh: `此桩还有未结束的工单 ${work.id}，请先完成或取消`,
    en: `Work order ${work.id} is still open for this pile. Finish or cancel it first`,
  });
}

/** An open repair goes with the pile. An open move was to the last owner's new home, and is cancelled. */
async function handOverOpenWork(change: Change, { pileId, ownerId }: Events['pileChangedHands']): Promise<void> {
  const { tx } = change;
  const owner = ownerId === null ? undefined : await findRecord(tx, 'owners', ownerId);
  // The system log's line is about the pile. Each work order's own history says what became of it.
  const unlogged = unaudited(change);
  for (const order of await workLeftBehind(tx, pileId, ownerId)) {
    if (order.kind === 'move') {
      await takeStep(unlogged, order, 'cancel', {
        values: { feeFen: null },
        note: '此桩已更换车主 (the pile changed hands)',
      });
      continue;
    }
    const values = { ownerId, contactName: owner?.name ?? null, phone: owner?.phone || null };
    await amend(unlogged, order, 'transfer', { values, facts: { formerOwnerId: order.ownerId ?? undefined } });
  }
}

/** What a department was sent before it became a firm counts as that firm's. */
function adoptEarlierWork({ tx }: Change, { firmId, departmentId }: Events['firmAdded']): Promise<unknown> {
  const dispatched = tx.updateTable('workOrders').where('dispatchedAtMs', 'is not', null);
  return dispatched.set({ firmId }).where(underDepartment('departmentId', departmentId)).execute();
}

/** Repairs and moves go with their pile. An installation stays with the client that ordered it. */
async function passToNewClient({ tx }: Change, { before, after }: Events['pileEdited']): Promise<void> {
  if (before.clientId === after.clientId) return;
  await tx
    .updateTable('workOrders')
    .set({ clientId: after.clientId })
    .where('pileId', '=', after.id)
    .where('kind', '!=', 'install')
    .execute();
}

export const workOrderListeners: Listeners = {
  firmAdded: adoptEarlierWork,
  pileEdited: passToNewClient,
  erasureRequested: prepareErasure,
  ownerErased: eraseFromWorkOrders,
  pileRetired: checkNoOpenWork,
  pileChangedHands: handOverOpenWork,
};
