import { type SqlBool, sql } from 'kysely';
import type { Listeners } from '../../kernel/change';
import { effectiveNow } from '../../kernel/dated';
import { loggedAbout, loggedUnder, scrubColumn, scrubLog } from '../../kernel/erasure';
import { allOf, anyOf } from '../../platform/db/conditions';
import { theirOrders } from '../owners/erasure/identity';
import { endSharesWhere } from './edit';

export const shareListeners: Listeners = {
  pileGivenUp: ({ tx }, { pileId, fromMs }) => endSharesWhere(tx, sql`"pileId" = ${pileId}`, fromMs),

  // Its guests were neighbours of the old site.
  pileMoved: ({ tx, atMs }, { pileId }) => endSharesWhere(tx, sql`"pileId" = ${pileId}`, effectiveNow(atMs)),

  async ownerErased({ tx, atMs }, { identity, scrub }) {
    // An order that they paid for may have become someone else's since.
    const paidFor = sql<SqlBool>`id in (select "orderId" from "sharePayments" where "personId" = ${identity.owner.id})`;
    const orders = anyOf(theirOrders(identity), paidFor);
    await scrubColumn(tx, 'sharePayments', 'note', sql`"orderId" in (select id from orders where ${orders})`, scrub);
    await scrubLog(tx, allOf(loggedUnder('sharePayment'), loggedAbout('orders', orders)), scrub);
    await endSharesWhere(tx, sql`${identity.owner.id} in ("ownerId", "guestId")`, effectiveNow(atMs));
  },
};
