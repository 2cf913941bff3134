import { type Expression, type SqlBool, sql } from 'kysely';
import type { Change, Listeners } from '../../kernel/change';
import { effectiveNow } from '../../kernel/dated';
import { loggedAbout, loggedUnder, scrubColumn, scrubLog } from '../../kernel/erasure';
import { allOf, anyOf } from '../../platform/db/conditions';
import { theirOrders } from '../owners/erasure/identity';
import { endSharesWhere } from './edit';

async function lapse({ tx, emit }: Change, which: Expression<SqlBool>, endedAtMs: number): Promise<void> {
  const shares = await tx.selectFrom('shares').selectAll().where(which).where('endedAtMs', 'is', null).execute();
  await endSharesWhere(tx, which, endedAtMs);
  await emit('sharesLapsed', { shares: shares.filter(({ untilMs }) => untilMs === null || untilMs > endedAtMs) });
}

export const shareListeners: Listeners = {
  pileGivenUp: (change, { pileId, fromMs }) => lapse(change, sql`"pileId" = ${pileId}`, fromMs),

  // Its guests were neighbours of the old site.
  pileMoved: (change, { pileId }) => lapse(change, sql`"pileId" = ${pileId}`, effectiveNow(change.atMs)),

  async ownerErased(change, { identity, scrub }) {
    const { tx, atMs } = change;
    // An order that they paid for may have become someone else's since.
    const paidFor = sql<SqlBool>`id in (select "orderId" from "sharePayments" where "personId" = ${identity.owner.id})`;
    const orders = anyOf(theirOrders(identity), paidFor);
    await scrubColumn(tx, 'sharePayments', 'note', sql`"orderId" in (select id from orders where ${orders})`, scrub);
    await scrubLog(tx, allOf(loggedUnder('sharePayment'), loggedAbout('orders', orders)), scrub);
    await lapse(change, sql`${identity.owner.id} in ("ownerId", "guestId")`, effectiveNow(atMs));
  },
};
