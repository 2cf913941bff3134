import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import type { Change, Listeners } from '../../kernel/change';
import type { Row } from '../../platform/db/database';
import { deleteCollectionCode } from './paying';
import { endOwnerSessions } from './sessions';

async function closeDoors({ tx }: Change, { pileId }: { pileId: number }): Promise<void> {
  for (const table of ['shareRequests', 'shareInvites'] as const)
    await tx.deleteFrom(table).where('pileId', '=', pileId).execute();
}

async function forget({ tx }: Change, { id, phone }: Row<'owners'>): Promise<void> {
  await endOwnerSessions(tx, id);
  await deleteCollectionCode(tx, id);
  for (const table of ['appUsers', 'ownerNotices'] as const)
    await tx.deleteFrom(table).where('ownerId', '=', id).execute();
  await tx.deleteFrom('ownerCodes').where('phone', '=', phone).execute();
  await tx.deleteFrom('shareRequests').where(sql<SqlBool>`${id} in ("hostId", "guestId")`).execute();
  await tx.deleteFrom('shareInvites').where(sql<SqlBool>`("hostId" = ${id} or phone = ${phone})`).execute();
  await tx.deleteFrom('paymentClaims').where('guestId', '=', id).execute();
}

export const ownerAppListeners: Listeners = {
  ownerPhoneChanged: ({ tx }, { ownerId }) => endOwnerSessions(tx, ownerId),
  ownerErased: (change, { identity }) => forget(change, identity.owner),
  ownerDeleted: (change, { owner }) => forget(change, owner),
  pileGivenUp: closeDoors,
  pileMoved: closeDoors,
  shareMoneyMoved: ({ tx }, { order }) => tx.deleteFrom('paymentClaims').where('orderId', '=', order.id).execute(),
};
