import { sql } from 'kysely';
import type { Change } from '../../kernel/change';
import { loggedAbout, loggedUnder, scrubColumn, scrubLog } from '../../kernel/erasure';
import { Refusal } from '../../kernel/refusal';
import { allOf, among, anyOf } from '../../platform/db/conditions';
import { duringTenure, pileIdsAtHome, showsCard, theirOrders } from '../owners/erasure/identity';
import type { Erasure, ErasureRequest } from '../owners/events';

export async function refuseErasureWhileCharging({ tx }: Change, { identity }: ErasureRequest): Promise<void> {
  const open = await tx
    .selectFrom('orders')
    .select('id')
    .where('endedBy', 'is', null)
    .where(anyOf(theirOrders(identity), among('pileId', pileIdsAtHome(identity))))
    .executeTakeFirst();
  if (!open) return;
  throw new Refusal(409, 'charging', {
    zh: `此车主正在充电（订单 #${open.id}），请在充电结束后再抹除`,
    en: `This owner is charging now (order #${open.id}). Erase them once it has ended`,
  });
}

/** An order keeps its times, energy and amount, and so every total stands. A guest's order keeps the guest's card. */
export async function eraseFromOrders({ tx }: Change, { identity, scrub }: Erasure): Promise<void> {
  const ownerId = identity.owner.id;
  // First, while orders still show the cards that tie them to the owner.
  await scrubColumn(tx, 'orders', 'decisionReason', theirOrders(identity), scrub);
  await scrubLog(tx, allOf(loggedUnder('order'), loggedAbout('orders', theirOrders(identity))), scrub);
  await tx
    .updateTable('orders')
    // A live order is known by the content of its start, which includes the card.
    .set({ tag: null, startKey: sql`case when imported = 1 then "startKey" else 'erased|' || id end` })
    .where('tag', 'is not', null)
    .where(anyOf(sql`"payerId" = ${ownerId}`, showsCard(identity, 'startedAtMs')))
    .execute();
  const cars = tx.selectFrom('cars').select('id').where('ownerId', '=', ownerId);
  await tx.updateTable('orders').set({ carId: null }).where('carId', 'in', cars).execute();

  await tx
    .updateTable('unmatchedStops')
    .set({ tag: null })
    .where(anyOf(duringTenure(identity, 'arrivedAtMs'), showsCard(identity, 'arrivedAtMs')))
    .execute();
  await tx
    .deleteFrom('refusedStarts')
    .where(anyOf(duringTenure(identity, 'atMs'), showsCard(identity, 'atMs')))
    .execute();
  const tags = identity.cards.map(({ tag }) => tag);
  await tx.deleteFrom('expectedCharges').where(among('tag', tags)).execute();
}
