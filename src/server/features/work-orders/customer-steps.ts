import type { Change } from '../../kernel/change';
import { Refusal } from '../../kernel/refusal';
import { checkShown } from '../shares/payments';
import { showWorkOrder } from './queries';
import { amend, findOpen, findWorkOrder } from './store';

// What the customer does on a work order.

export async function agreeToQuote(change: Change, { id, shownFen }: { id: number; shownFen: number }): Promise<void> {
  const order = await findOpen(change, id);
  const { quoteFen } = showWorkOrder(order);
  if (quoteFen === null) throw new Refusal(409, 'stepNotAllowed', { zh: '还没有报价', en: 'There is no quote yet' });
  checkShown(shownFen, quoteFen);
  if (order.agreedFen !== quoteFen)
    await amend(change, order, 'agree', { values: { agreedFen: quoteFen }, facts: { quoteFen } });
}

/** A rating can be changed, but a work order's history must not grow without end. */
const MAX_RATINGS = 5;

export async function rateWork(
  change: Change,
  { id, rating, note }: { id: number; rating: number; note?: string | null | undefined },
): Promise<void> {
  const order = await findWorkOrder(change.tx, change.actor, id);
  if (order.stage !== 'done')
    throw new Refusal(409, 'stepNotAllowed', { zh: '完工后才能评价', en: 'The work can be rated once it is done' });
  const events = change.tx.selectFrom('workOrderEvents').select('id').where('workOrderId', '=', id);
  if ((await events.where('kind', '=', 'rate').execute()).length >= MAX_RATINGS)
    throw new Refusal(409, 'limitReached', {
      zh: '评价已修改多次，不能再改',
      en: 'This rating has been changed too often',
    });
  await amend(change, order, 'rate', { values: { rating }, facts: { rating }, note });
}
