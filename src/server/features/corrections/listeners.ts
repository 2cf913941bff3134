import { type SqlBool, sql } from 'kysely';
import type { Change, Listeners } from '../../kernel/change';
import { loggedAbout, loggedUnder, scrubColumn, scrubLog } from '../../kernel/erasure';
import { allOf, among, anyOf, contains } from '../../platform/db/conditions';
import { theirOrders } from '../owners/erasure/identity';
import type { Erasure } from '../owners/events';

/** The figures stay. The reasons lose the person's words, also on an order that a correction took away from them. */
async function eraseFromReasons({ tx }: Change, { identity, scrub }: Erasure): Promise<void> {
  const wasTheirs = contains('before', `"payerId":${identity.owner.id},`);
  const orders = anyOf(
    theirOrders(identity),
    sql<SqlBool>`orders.id in (select "orderId" from "orderChanges" where ${wasTheirs})`,
  );
  const onThoseOrders = sql<SqlBool>`"orderId" in (select id from orders where ${orders})`;
  await scrubColumn(tx, 'orderChanges', 'reason', onThoseOrders, scrub);
  await scrubLog(tx, allOf(loggedUnder('order'), loggedAbout('orders', orders)), scrub);

  const pileIds = identity.tenures.map(({ pileId }) => pileId);
  await scrubColumn(tx, 'repricings', 'reason', among('pileId', pileIds), scrub);
  const ofTheirPiles = sql<SqlBool>`subject in (select code from piles where ${among('id', pileIds)})`;
  await scrubLog(tx, allOf(anyOf(loggedUnder('order'), loggedUnder('tierUsage')), ofTheirPiles), scrub);
}

export const correctionListeners: Listeners = { ownerErased: eraseFromReasons };
