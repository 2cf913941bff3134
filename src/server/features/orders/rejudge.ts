import type { Change } from '../../kernel/change';
import type { Events } from '../../kernel/events';
import type { Db, Row } from '../../platform/db/database';
import { flagsIn } from './pricing/figures';
import { priceOrder } from './pricing/price-order';
import { chargeRightsAt } from './rights';

const NO_SHARE = { shareId: null, shareMilliFen: null, platformBasisPoints: null };

/** Judges stored orders again, after a record was dated back to before they started. */
export async function rejudge(tx: Db, zone: string, pile: Row<'piles'>, orders: Row<'orders'>[]): Promise<void> {
  for (const order of orders.filter(({ isPayerSet }) => !isPayerSet)) {
    const rights = await chargeRightsAt(tx, zone, pile, order.tag, order.startedAtMs);
    const { verdict, startMethod: _, tag: __, commandId: ___, ...parties } = rights;
    // Only a card's right depends on who held the pile, and imported history was never judged.
    const isJudged = order.tag !== null && !order.imported;
    const otherFlags = flagsIn(order.notedFlags).filter((flag) => flag !== 'cardRefused');
    const flags = verdict === 'accepted' ? otherFlags : [...otherFlags, 'cardRefused'];
    await priceOrder(tx, zone, order, {
      ...NO_SHARE,
      ...parties,
      notedFlags: isJudged ? JSON.stringify(flags) : order.notedFlags,
    });
  }
}

/** A share that is dated back takes in the charges that the guest's cards made without one. */
export async function adoptGuestsCharges({ tx, zone }: Change, { pile, share }: Events['shareBegan']): Promise<void> {
  const orders = await tx
    .selectFrom('orders')
    .selectAll()
    .where('pileId', '=', pile.id)
    .where('startedAtMs', '>=', share.fromMs)
    .where('ownerId', '=', share.ownerId)
    .where('shareId', 'is', null)
    .where('tag', 'in', tx.selectFrom('cards').select('tag').where('ownerId', '=', share.guestId))
    .execute();
  await rejudge(tx, zone, pile, orders);
}
