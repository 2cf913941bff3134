import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import { dayOf, instantAt } from '../../../calendar/business-time';
import { clockOf } from '../../../calendar/time-of-day';
import type { Offer, Prices } from '../../../contract/owner-app/piles';
import { milliFenToPrice, priceToMilliFen } from '../../../pricing/money';
import type { ShareTerms } from '../../../pricing/sharing';
import { periodsOn, stretchesOf } from '../../../pricing/tariff';
import type { Actor } from '../../kernel/actor';
import { ownerIdOf } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { inForceAt } from '../../kernel/dated';
import { found } from '../../kernel/refusal';
import { mayRead } from '../../kernel/visibility';
import { allOf, among, anyOf, sameText } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { findPileByCode } from '../piles/find';
import { owesTooMuch, shareAt, termsOf, unpaidUnder } from '../shares/terms';
import { ratesNow } from '../tariffs/versions';

// Which piles a customer may use, and on what terms.

const MAX_PILES = 50;

export interface Reach {
  pile: Row<'piles'>;
  isOwner: boolean;
  /** The shares that they hold on it as a guest, newest first. */
  shares: Row<'shares'>[];
}

/** Shares that have not ended, of a pile that is still their host's. */
export function runningShares(db: Db) {
  return db
    .selectFrom('shares')
    .innerJoin('piles', (join) =>
      join.onRef('piles.id', '=', 'shares.pileId').onRef('piles.ownerId', '=', 'shares.ownerId'),
    )
    .selectAll('shares')
    .select('piles.code as pileCode')
    .where('shares.endedAtMs', 'is', null)
    .where(sql<SqlBool>`coalesce(shares."untilMs" > ${Date.now()}, true)`)
    .orderBy('shares.id', 'desc');
}

export function isDriverOf({ driverId, payerId }: Row<'orders'>, ownerId: number): boolean {
  return (driverId ?? payerId) === ownerId;
}

/** Their own piles first. A guest whose share has ended keeps a pile until their charge on it has, so that they can stop it. */
export async function reachOf(db: Db, actor: Actor, code?: string): Promise<Reach[]> {
  const ownerId = ownerIdOf(actor);
  const shares = await runningShares(db).where('guestId', '=', ownerId).execute();
  const open = await db
    .selectFrom('orders')
    .selectAll()
    .where('endedBy', 'is', null)
    .where(mayRead.orders(actor))
    .execute();
  const guestOn = [...shares, ...open.filter((order) => order.ownerId !== ownerId)].map(({ pileId }) => pileId);
  const piles = await db
    .selectFrom('piles')
    .selectAll()
    .where(allOf(anyOf(mayRead.piles(actor), among('id', guestOn)), code && sameText('code', code)))
    .where('retiredAtMs', 'is', null)
    .orderBy(sql`case when "ownerId" = ${ownerId} then 0 else 1 end`)
    .orderBy('id')
    .limit(MAX_PILES)
    .execute();
  return piles.map((pile) => ({
    pile,
    isOwner: pile.ownerId === ownerId,
    shares: shares.filter(({ pileId }) => pileId === pile.id),
  }));
}

export async function ownPile({ tx, actor }: Pick<Change, 'tx' | 'actor'>, code: string): Promise<Row<'piles'>> {
  return found(await findPileByCode(tx, actor, code));
}

/** The terms that hold now or, for a share that has yet to begin, its first. */
export function currentTerms(share: Row<'shares'>): ShareTerms {
  return found(inForceAt(termsOf(share), Date.now()));
}

export function offerOf(share: Row<'shares'>): Offer {
  const { isFamily, lastDay, shareMilliFen, weekdays, from, to } = currentTerms(share);
  const { unpaidLimitFen } = share;
  return {
    weekdays,
    from,
    to,
    unpaidLimitFen,
    isFamily: !!isFamily,
    validUntil: lastDay,
    serviceFee: milliFenToPrice(shareMilliFen),
  };
}

/** The share under which a guest would start now, or what stands in the way. */
export async function standingOf(
  db: Db,
  zone: string,
  { pile, shares }: Reach,
): Promise<{ share: Row<'shares'> | undefined; obstacle?: 'outsideHours' | 'owesTooMuch' }> {
  const open = shares[0] && shareAt(shares, zone, { ownerId: pile.ownerId, guestId: shares[0].guestId }, Date.now());
  const share = shares.find(({ id }) => id === open?.shareId);
  if (!share) return { share: shares[0], obstacle: 'outsideHours' };
  const isOverLimit = !open?.isFamily && owesTooMuch(share, (await unpaidUnder(db, [share.id])).get(share.id));
  return isOverLimit ? { share, obstacle: 'owesTooMuch' } : { share };
}

export async function pricesFor(db: Db, zone: string, { tariffId }: Row<'piles'>, fee = '0'): Promise<Prices> {
  const rates = await ratesNow(db, tariffId);
  const today = dayOf(Date.now(), zone);
  const stretches = (rates ? stretchesOf(periodsOn(rates, today)) : []).map(({ fromMinute, toMinute, period }) => ({
    from: clockOf(fromMinute),
    to: clockOf(toMinute),
    endMs: instantAt(today, toMinute, zone),
    price: milliFenToPrice(
      [period.price, period.serviceFee ?? '0', fee].reduce((sum, price) => sum + priceToMilliFen(price), 0),
    ),
  }));
  return {
    hours: stretches,
    now: stretches.find(({ endMs }) => endMs > Date.now())?.price ?? null,
    hasTiers: !!rates?.tiers,
  };
}
