import type { Change, Listeners } from '../../kernel/change';
import type { Events } from '../../kernel/events';
import { amongMany } from '../../platform/db/bulk-rows';
import { openOrdersOf } from '../piles/charging';
import { decision } from './decisions';
import { eraseFromOrders, refuseErasureWhileCharging } from './erasure';
import { relocate } from './pricing/daily-totals';
import { flagsIn, withFlag } from './pricing/figures';
import { priceOrder } from './pricing/price-order';
import { applyRaisedRating } from './raised-rating';
import { adoptEarlierCharges, adoptGuestsCharges, rejudge } from './rejudge';

async function applyPileEdit({ tx, atMs }: Change, { before, after }: Events['pileEdited']): Promise<void> {
  const { departmentId, clientId, regionCode, ratedW } = after;
  const orders = tx.selectFrom('orders').selectAll().where('pileId', '=', after.id);
  const toPriceAgain = tx.updateTable('orders').set({ staleSinceMs: atMs }).where('pileId', '=', after.id);
  if (after.tariffId !== before.tariffId) {
    await toPriceAgain.where('tariffVersionId', 'is', null).where('settledWh', 'is', null).execute();
  }
  if (departmentId !== before.departmentId || clientId !== before.clientId)
    await relocate(tx, await orders.execute(), { departmentId, clientId });
  // Earlier charges keep the region in which they took place. Only those that have none get the new one.
  if (regionCode !== before.regionCode) {
    await relocate(tx, await orders.where('regionCode', 'is', null).execute(), { regionCode });
  }
  if (ratedW > before.ratedW) await applyRaisedRating(tx, after.id, ratedW, atMs);
}

/** The old device will never report a stop, and the new meter's readings must not join its order. */
async function endOldDevicesOrders(change: Change, { pileId }: Events['deviceSwapped']): Promise<void> {
  const { tx, zone } = change;
  for (const order of await openOrdersOf(tx, pileId)) {
    await priceOrder(tx, zone, order, { endedBy: 'operator', ...decision(change, '更换设备 (device swapped)') });
  }
  await tx.deleteFrom('expectedCharges').where('pileId', '=', pileId).execute();
}

async function noteMoneyOnOrder({ tx, zone, atMs }: Change, event: Events['shareMoneyMoved']): Promise<void> {
  const { order, paid, isRefunded } = event;
  if (isRefunded === undefined) {
    await tx.updateTable('orders').set(paid).where('id', '=', order.id).execute();
    return;
  }
  const otherFlags = JSON.stringify(flagsIn(order.notedFlags).filter((flag) => flag !== 'refunded'));
  await priceOrder(tx, zone, order, {
    ...paid,
    refundedAtMs: isRefunded ? atMs : null,
    notedFlags: isRefunded ? withFlag(otherFlags, 'refunded') : otherFlags,
  });
}

async function priceWaitingOrders({ tx, atMs }: Change, { pileIds }: Events['tariffsAssigned']): Promise<void> {
  const waiting = tx.updateTable('orders').where('tariffVersionId', 'is', null).where('settledWh', 'is', null);
  await waiting
    .set({ staleSinceMs: atMs })
    .where(amongMany(tx, 'pileId', pileIds))
    .execute();
}

export const orderListeners: Listeners = {
  erasureRequested: refuseErasureWhileCharging,
  ownerErased: eraseFromOrders,
  pileEdited: applyPileEdit,
  firstOwnerBound: adoptEarlierCharges,
  holderBackdated: ({ tx, zone }, { pile, orders }) => rejudge(tx, zone, pile, orders),
  tariffsAssigned: priceWaitingOrders,
  deviceSwapped: endOldDevicesOrders,
  shareBegan: adoptGuestsCharges,
  shareMoneyMoved: noteMoneyOnOrder,
};
