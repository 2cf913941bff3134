import { sql } from 'kysely';
import type { Window } from '../../../calendar/windows';
import { type GuestFee, isWithinHours, type ShareTerms, termsAt } from '../../../pricing/sharing';
import { amongMany, groupsOf } from '../../platform/db/bulk-rows';
import type { Db, Row } from '../../platform/db/database';

export function termsOf(share: Pick<Row<'shares'>, 'terms'>): ShareTerms[] {
  return JSON.parse(share.terms);
}

/** The hours that a pile's schedule must leave open today. Family charge at the owner's cost, and so by the owner's plan. */
export async function guestHours(db: Db, zone: string, pileId: number): Promise<Window[]> {
  const shares = await db
    .selectFrom('shares')
    .select('terms')
    .where('pileId', '=', pileId)
    .where('endedAtMs', 'is', null)
    .execute();
  return shares
    .flatMap((share) => termsAt(termsOf(share), zone, Date.now()) ?? [])
    .filter(({ isFamily }) => !isFamily)
    .map(({ weekdays, from, to }) => ({ weekdays, from, to }));
}

/** By pile, newest first, ended ones too: a charge may be reported long after it started. */
export async function sharesOfPiles(db: Db, pileIds: number[]): Promise<Map<number, Row<'shares'>[]>> {
  const rows = await db
    .selectFrom('shares')
    .selectAll()
    .where(amongMany(db, 'pileId', pileIds))
    .orderBy('id', 'desc')
    .execute();
  return groupsOf(rows, ({ pileId }) => pileId);
}

/** The one of a pile's shares that lets a guest start at this instant, and its fee. Where several do, the newest counts. */
export function shareAt(
  newestFirst: Row<'shares'>[],
  zone: string,
  { ownerId, guestId }: { ownerId: number | null; guestId: number },
  atMs: number,
): ({ shareId: number; isFamily: boolean } & GuestFee) | undefined {
  for (const share of newestFirst) {
    const hasEnded = share.endedAtMs !== null && share.endedAtMs <= atMs;
    if (share.ownerId !== ownerId || share.guestId !== guestId || hasEnded) continue;
    const terms = termsAt(termsOf(share), zone, atMs);
    if (!terms || !isWithinHours(terms, zone, atMs)) continue;
    return {
      shareId: share.id,
      isFamily: !!terms.isFamily,
      shareMilliFen: terms.shareMilliFen,
      platformBasisPoints: terms.platformBasisPoints,
    };
  }
  return undefined;
}

/** What guests have yet to pay for their finished charges on these shares' piles, by share. */
export async function unpaidUnder(db: Db, shareIds: number[]): Promise<Map<number, number>> {
  if (!shareIds.length) return new Map();
  const unpaidFen = sql<number>`(select coalesce(sum("amountFen" - "paidFen"), 0) from orders
    where "payerId" = shares."guestId" and "shareId" is not null and orders."pileId" + 0 = shares."pileId"
    and status || '' = 'finished')`;
  const rows = await db
    .selectFrom('shares')
    .select(['id', unpaidFen.as('fen')])
    .where(amongMany(db, 'id', shareIds))
    .execute();
  return new Map(rows.map(({ id, fen }) => [id, fen]));
}

export function owesTooMuch({ unpaidLimitFen }: Row<'shares'>, unpaidFen = 0): boolean {
  return unpaidLimitFen !== null && unpaidFen > unpaidLimitFen;
}
