import type { Window } from '../../../calendar/windows';
import { type GuestFee, isWithinHours, type ShareTerms, termsAt } from '../../../pricing/sharing';
import type { Db, Row } from '../../platform/db/database';

export function termsOf(share: Pick<Row<'shares'>, 'terms'>): ShareTerms[] {
  return JSON.parse(share.terms);
}

/** The share that lets a guest start at this instant, and its fee. Where several do, the newest counts. */
export async function shareAt(
  db: Db,
  zone: string,
  { pileId, ownerId, guestId }: { pileId: number; ownerId: number | null; guestId: number },
  atMs: number,
): Promise<({ shareId: number } & GuestFee) | undefined> {
  const shares = await db
    .selectFrom('shares')
    .selectAll()
    .where('pileId', '=', pileId)
    .where('guestId', '=', guestId)
    .orderBy('id', 'desc')
    .execute();
  for (const share of shares) {
    if (share.ownerId !== ownerId || (share.endedAtMs !== null && share.endedAtMs <= atMs)) continue;
    const terms = termsAt(termsOf(share), zone, atMs);
    if (!terms || !isWithinHours(terms, zone, atMs)) continue;
    return { shareId: share.id, shareMilliFen: terms.shareMilliFen, platformBasisPoints: terms.platformBasisPoints };
  }
  return undefined;
}

/** The hours that a pile's schedule must leave open today. */
export async function guestHours(db: Db, zone: string, pileId: number): Promise<Window[]> {
  const shares = await db
    .selectFrom('shares')
    .select('terms')
    .where('pileId', '=', pileId)
    .where('endedAtMs', 'is', null)
    .execute();
  return shares
    .flatMap((share) => termsAt(termsOf(share), zone, Date.now()) ?? [])
    .map(({ weekdays, from, to }) => ({ weekdays, from, to }));
}
