import type * as api from '../../../contract/corrections/corrections';
import type { Effect } from '../../../contract/corrections/effect';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Language } from '../../../contract/kernel/text';
import { demand } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { findOrder } from '../orders/queries';
import { findPayment, reversePayment } from '../shares/payments';
import { withEffect } from './effect';
import { keptReason } from './history';

/** Reverses a payment, a payout or a refund. */
export async function reverse(
  change: Change,
  { id, reason, shown }: Given<typeof api.reversePayment>,
  language: Language,
): Promise<Effect> {
  demand(change.actor, 'write:share');
  const mistake = await findPayment(change, id);
  const { pileId } = await findOrder(change.tx, change.actor, mistake.orderId);
  return withEffect(change, { kind: 'reversal', pileId, reason, shown, language }, async () => {
    await reversePayment(change, mistake, keptReason(reason));
    return undefined;
  });
}
