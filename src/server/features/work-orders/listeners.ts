import type { Change, Listeners } from '../../kernel/change';
import type { Events } from '../../kernel/events';
import { Refusal } from '../../kernel/refusal';
import { eraseFromWorkOrders, prepareErasure } from './erasure';

async function checkNoOpenWork({ tx }: Change, { pileId }: Events['pileRetired']): Promise<void> {
  const open = tx.selectFrom('workOrders').select('id').where('pileId', '=', pileId).where('endedAtMs', 'is', null);
  const work = await open.executeTakeFirst();
  if (!work) return;
  throw new Refusal(409, 'workOrderOpen', {
    zh: `此桩还有未结束的工单 ${work.id}，请先完成或取消`,
    en: `Work order ${work.id} is still open for this pile. Finish or cancel it first`,
  });
}

export const workOrderListeners: Listeners = {
  erasureRequested: prepareErasure,
  ownerErased: eraseFromWorkOrders,
  pileRetired: checkNoOpenWork,
};
