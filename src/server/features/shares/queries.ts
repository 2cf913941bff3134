import { type Expression, type RawBuilder, type SqlBool, sql } from 'kysely';
import { dayOf } from '../../../calendar/business-time';
import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/shares/shares';
import type { Share } from '../../../contract/shares/shares';
import { milliFenToPrice } from '../../../pricing/money';
import { type ShareTerms, termsAt } from '../../../pricing/sharing';
import type { Actor } from '../../kernel/actor';
import { inForceAt } from '../../kernel/dated';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { amongMany } from '../../platform/db/bulk-rows';
import { allOf, anyOf, contains, countOf, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { nameContains } from '../../platform/db/search';
import { termsOf } from './terms';

type NamedShare = Row<'shares'> &
  Pick<Share, 'pileCode' | 'ownerName' | 'guestName' | 'guestCardCount' | 'orderCount' | 'otherShareCount'>;

/** The shares whose terms have run out, and whose next terms have not begun. */
async function pausedShareIds(db: Db, zone: string, nowMs: number): Promise<number[]> {
  const candidates = await db
    .selectFrom('shares')
    .select(['id', 'terms'])
    .where('endedAtMs', 'is', null)
    // A version that has a last day, with another after it.
    .where('terms', 'like', '%"lastDay":"%},{%')
    .execute();
  return candidates.filter((share) => !termsAt(termsOf(share), zone, nowMs)).map(({ id }) => id);
}

function shareStatus(db: Db, pausedIds: number[], nowMs: number): RawBuilder<Share['status']> {
  return sql`case
    when shares."endedAtMs" is not null or shares."untilMs" <= ${nowMs} then 'ended'
    when shares."fromMs" > ${nowMs} or ${amongMany(db, 'shares.id', pausedIds)} then 'upcoming' else 'active' end`;
}

function otherShareCount(): RawBuilder<number> {
  return sql`(select count(*) from shares as other
    where other."pileId" = shares."pileId" and other."guestId" = shares."guestId" and other.id != shares.id
      and other."endedAtMs" is null and (other."untilMs" is null or other."untilMs" > ${Date.now()}))`;
}

export function eitherIsNamed(name: string): Expression<SqlBool> {
  return anyOf(nameContains('host.name', name), nameContains('guest.name', name));
}

function visibleShares(db: Db, actor: Actor) {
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
      otherShareCount().as('otherShareCount'),
      countOf('cards', 'ownerId', 'shares.guestId').as('guestCardCount'),
      countOf('orders', 'shareId', 'shares.id').as('orderCount'),
    ])
    .where(mayRead.piles(actor));
}

export function findShare(db: Db, actor: Actor, id: number): Promise<NamedShare | undefined> {
  return visibleShares(db, actor).where('shares.id', '=', id).executeTakeFirst();
}

function showTerms(terms: ShareTerms): Omit<NonNullable<Share['nextTerms']>, 'fromAt'> {
  return {
    ...terms,
    validUntil: terms.lastDay,
    isFamily: !!terms.isFamily,
    serviceFee: milliFenToPrice(terms.shareMilliFen),
    platformPercent: terms.platformBasisPoints / 100,
  };
}

function showShare(row: NamedShare & Pick<Share, 'status'>, zone: string, nowMs: number): Share {
  const versions = termsOf(row);
  const terms = found(inForceAt(versions, row.endedAtMs ?? nowMs));
  const next = row.endedAtMs === null ? versions[versions.indexOf(terms) + 1] : undefined;
  return {
    ...row,
    ...showTerms(terms),
    validFrom: dayOf(row.fromMs, zone),
    revisedAt: terms === versions[0] ? null : isoOf(terms.fromMs),
    endedAt: isoOf(row.endedAtMs),
    nextTerms: next ? { ...showTerms(next), fromAt: isoOf(next.fromMs) } : null,
  };
}

export async function listShares({ db, actor, zone }: View, input: Given<typeof api.listShares>): Promise<Page<Share>> {
  const { status, pileId, pileCode, ownerId, name } = input;
  const nowMs = Date.now();
  const statusNow = shareStatus(db, await pausedShareIds(db, zone, nowMs), nowMs);
  const filters = allOf(
    status && sql`${statusNow} = ${status}`,
    equals('shares.pileId', pileId),
    pileCode && contains('piles.code', pileCode),
    ownerId && sql`${ownerId} in (shares."ownerId", shares."guestId")`,
    name && eitherIsNamed(name),
  );
  return paginate(visibleShares(db, actor).select(statusNow.as('status')).where(filters), input, {
    newestFirst: ['shares.id'],
    show: (row) => showShare(row, zone, nowMs),
  });
}
