import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import type { Change, Listeners } from '../../kernel/change';
import type { Events } from '../../kernel/events';
import type { Row } from '../../platform/db/database';
import { pileOf } from '../piles/find';
import { shareEnded } from './guests';
import { tellOwner } from './notices';
import { deleteCollectionCode } from './paying';
import { tellOfWork } from './service';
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

/** An erased party is told too, and forgotten with that notice a moment later. */
async function tellOfLapse({ tx }: Change, { shares }: Events['sharesLapsed']): Promise<void> {
  for (const { pileId, ownerId, guestId } of shares) {
    const text = shareEnded((await pileOf(tx, pileId)).code);
    for (const party of [ownerId, guestId]) await tellOwner(tx, party, { kind: 'request', text, link: '/sharing' });
  }
}

export const ownerAppListeners: Listeners = {
  sharesLapsed: tellOfLapse,
  workOrderAmended: tellOfWork,
  ownerPhoneChanged: ({ tx }, { ownerId }) => endOwnerSessions(tx, ownerId),
  ownerErased: (change, { identity }) => forget(change, identity.owner),
  ownerDeleted: (change, { owner }) => forget(change, owner),
  pileGivenUp: closeDoors,
  pileMoved: closeDoors,
  shareMoneyMoved: ({ tx }, { order }) => tx.deleteFrom('paymentClaims').where('orderId', '=', order.id).execute(),
};
