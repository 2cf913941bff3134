import type { EventFacts } from '../../../contract/work-orders/work-orders';
import { refuseClients } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { Refusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import { hashPileKey, newPileKey } from '../piles/keys';
import { setKeyHash } from '../piles/store';
import { findOpen, pileOfWorkOrder } from './store';

/** Whether an open installation made its pile's key, and the pile has not connected since. */
export async function hasUnusedKey(db: Db, order: Row<'workOrders'>, pile: Row<'piles'>): Promise<boolean> {
  if (order.endedAtMs !== null || pile.linkId !== null || pile.keyHash === null) return false;
  const steps = db.selectFrom('workOrderEvents').select(['facts', 'atMs']).where('workOrderId', '=', order.id);
  return (await steps.where('kind', 'in', ['bind', 'install']).execute()).some(({ facts, atMs }) => {
    const { madeKey, pileCode }: EventFacts = JSON.parse(facts);
    return madeKey && pileCode === pile.code && atMs > (pile.lastSeenAtMs ?? 0);
  });
}

/** The key is shown once, and on a building site the reply that holds it is easily lost. */
export async function renewKey(change: Change, id: number): Promise<{ password: string }> {
  refuseClients(change.actor);
  const order = await findOpen(change, id);
  const pile = await pileOfWorkOrder(change.tx, order);
  if (!(await hasUnusedKey(change.tx, order, pile))) {
    throw new Refusal(409, 'keyInUse', {
      zh: '此桩的密钥不是本工单生成的，或已经用过。请联系管理员重置',
      en: "This work order did not make the pile's key, or the pile has used it. Ask an administrator to reset it",
    });
  }
  const password = newPileKey();
  await setKeyHash(change, pile.id, hashPileKey(password));
  change.audit({ subject: `#${id}`, detail: { pileCode: pile.code } });
  return { password };
}
