import type * as api from '../../../contract/corrections/corrections';
import type { Effect } from '../../../contract/corrections/effect';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Language, Text } from '../../../contract/kernel/text';
import { demand } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { findOrder } from '../orders/queries';
import { owedOn, roleIn } from '../shares/ledger';
import { findPayment, reversePayment } from '../shares/payments';
import { withEffect } from './effect';
import { keptReason } from './history';

function standingOf(owedFen: number): Text {
  const yuan = (Math.abs(owedFen) / 100).toFixed(2);
  if (!owedFen) return { zh: '已结清', en: 'settled' };
  return owedFen > 0
    ? { zh: `欠平台 ${yuan} 元`, en: `owes ¥${yuan}` }
    : { zh: `平台应付 ${yuan} 元`, en: `is owed ¥${yuan}` };
}

/** Reverses a payment, a payout or a refund. Its effect says where the person stands on that order, before and after. */
export async function reverse(
  change: Change,
  { id, reason, shown }: Given<typeof api.reversePayment>,
  language: Language,
): Promise<Effect> {
  const { tx, actor } = change;
  demand(actor, 'write:share');
  const mistake = await findPayment(change, id);
  const { orderId, personId, personName } = mistake;
  const { pileId } = await findOrder(tx, actor, orderId);
  const standing = async (): Promise<string> =>
    standingOf(await owedOn(tx, orderId, roleIn(mistake), personId))[language];
  return withEffect(change, { kind: 'reversal', pileId, reason, shown }, async () => {
    const before = await standing();
    await reversePayment(change, mistake, keptReason(reason));
    const subject = { zh: `${personName}，订单 ${orderId}：`, en: `${personName}, on order ${orderId}: ` }[language];
    return [`${subject}${before} → ${await standing()}`];
  });
}
