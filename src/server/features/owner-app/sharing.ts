import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import { dayOf } from '../../../calendar/business-time';
import type { OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/owner-app/sharing';
import { ownerIdOf } from '../../kernel/actor';
import { isoOf } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { findOwner } from '../owners/queries';
import { liveInvites } from './doorways';
import { collectionUrlOf, moneyOf } from './paying';
import { currentTerms, offerOf, runningShares } from './reach';
import { appRules } from './rules';

export async function getMySharing({ db, actor, zone }: View): Promise<OutputOf<typeof api.sharing>> {
  const ownerId = ownerIdOf(actor);
  const { phone } = found(await findOwner(db, actor, ownerId));
  const roleBeside = (hostId: number) => (hostId === ownerId ? ('host' as const) : ('guest' as const));
  const other = sql<string>`(select name from owners where id = shares."ownerId" + shares."guestId" - ${ownerId})`;
  const shares = await runningShares(db)
    .select(other.as('personName'))
    .where(sql<SqlBool>`(shares."ownerId" = ${ownerId} or "guestId" = ${ownerId})`)
    .execute();
  const requests = await db
    .selectFrom('shareRequests')
    .innerJoin('piles', 'piles.id', 'shareRequests.pileId')
    .innerJoin('owners', 'owners.id', 'shareRequests.guestId')
    .selectAll('shareRequests')
    .select(['piles.code as pileCode', 'owners.name as guestName', 'owners.phone'])
    .where(sql<SqlBool>`("guestId" = ${ownerId} or ("hostId" = ${ownerId} and "shareRequests".status = 'waiting'))`)
    .orderBy('shareRequests.id')
    .execute();
  const invites = await liveInvites(db)
    .where(sql<SqlBool>`("hostId" = ${ownerId} or phone = ${phone})`)
    .orderBy('shareInvites.id')
    .execute();
  return {
    ...(await appRules(db)),
    ...(await moneyOf(db, actor)),
    url: await collectionUrlOf(db, ownerId),
    shares: shares.map((share) => ({
      ...share,
      role: roleBeside(share.ownerId),
      offer: offerOf(share),
      beginsOn: share.fromMs > Date.now() ? dayOf(share.fromMs, zone) : null,
      platformPercent: currentTerms(share).platformBasisPoints / 100,
    })),
    requests: requests.map((row) => ({
      ...row,
      role: roleBeside(row.hostId),
      isDeclined: row.status === 'declined',
      at: isoOf(row.atMs),
    })),
    invites: invites.map((row) => ({
      ...row,
      role: roleBeside(row.hostId),
      offer: JSON.parse(row.offer),
      expiresAt: isoOf(row.expiresAtMs),
    })),
  };
}
