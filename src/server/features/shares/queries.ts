import { type Expression, type RawBuilder, type SqlBool, sql } from 'kysely';
import { dayOf } from '../../../calendar/business-time';
import type { GuestOrder, PaymentState, Share } from '../../../contract/shares/shares';
import { milliFenToPrice } from '../../../pricing/money';
import type { Actor } from '../../kernel/actor';
import { inScope } from '../../kernel/actor';
import { isoOf } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import { anyOf, contains, countOf } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { termsOf } from './terms';

type NamedShare = Row<'shares'> &
  Pick<Share, 'status' | 'pileCode' | 'ownerName' | 'guestName' | 'guestCardCount' | 'orderCount'>;

export function shareStatus(): RawBuilder<Share['status']> {
  const nowMs = Date.now();
  return sql`case
    when shares."endedAtMs" is not null or shares."untilMs" <= ${nowMs} then 'ended'
    when shares."fromMs" > ${nowMs} then 'upcoming' else 'active' end`;
}

export function eitherIsNamed(name: string): Expression<SqlBool> {
  return anyOf(contains('host.name', name), contains('guest.name', name));
}

export function visibleShares(db: Db, actor: Actor) {
  return db
    .selectFrom('shares')
    .innerJoin('piles', 'piles.id', 'shares.pileId')
    .innerJoin('owners as host', 'host.id', 'shares.ownerId')
    .innerJoin('owners as guest', 'guest.id', 'shares.guestId')
    .selectAll('shares')
    .select([
      'piles.code as pileCode',
      'host.name as ownerName',
      'guest.name as guestName',
      shareStatus().as('status'),
      countOf('cards', 'ownerId', 'shares.guestId').as('guestCardCount'),
      countOf('orders', 'shareId', 'shares.id').as('orderCount'),
    ])
    .where(inScope(actor, 'piles.departmentId'));
}

export function findShare(db: Db, actor: Actor, id: number): Promise<NamedShare | undefined> {
  return visibleShares(db, actor).where('shares.id', '=', id).executeTakeFirst();
}

export function showShare(row: NamedShare, zone: string): Share {
  const versions = termsOf(row);
  const terms = found(versions.at(-1));
  return {
    ...row,
    ...terms,
    validFrom: dayOf(row.fromMs, zone),
    validUntil: terms.lastDay,
    revisedAt: versions.length > 1 ? isoOf(terms.fromMs) : null,
    endedAt: isoOf(row.endedAtMs),
    serviceFee: milliFenToPrice(terms.shareMilliFen),
    platformPercent: terms.platformBasisPoints / 100,
  };
}

/** An order that is priced anew after its payment owes the difference. */
export const paymentState = sql<PaymentState>`case
  when orders."refundedAtMs" is not null then 'refunded'
  when orders.status != 'finished' then 'unbilled'
  when orders."paidFen" != orders."amountFen" then 'unpaid'
  when orders."paidOutFen" != orders."ownerFen" then 'paid' else 'settled' end`;

export function visibleGuestOrders(db: Db, actor: Actor) {
  return db
    .selectFrom('orders')
    .innerJoin('piles', 'piles.id', 'orders.pileId')
    .leftJoin('owners as host', 'host.id', 'orders.ownerId')
    .leftJoin('owners as guest', 'guest.id', 'orders.payerId')
    .selectAll('orders')
    .select(['piles.code as pileCode', 'host.name as ownerName', 'guest.name as guestName', paymentState.as('state')])
    .where('orders.shareId', 'is not', null)
    .where(inScope(actor, 'orders.departmentId'));
}

export type NamedGuestOrder = Row<'orders'> & Pick<GuestOrder, 'pileCode' | 'ownerName' | 'guestName' | 'state'>;

export function showGuestOrder(row: NamedGuestOrder): GuestOrder {
  return { ...row, guestId: row.payerId, startedAt: isoOf(row.startedAtMs) };
}
