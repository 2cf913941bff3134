import { type Expression, type RawBuilder, type SqlBool, sql } from 'kysely';
import { dayOf } from '../../../calendar/business-time';
import type { Given } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/shares/shares';
import type { Share } from '../../../contract/shares/shares';
import { milliFenToPrice } from '../../../pricing/money';
import type { Actor } from '../../kernel/actor';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { mayRead } from '../../kernel/visibility';
import { allOf, anyOf, contains, countOf, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { termsOf } from './terms';

type NamedShare = Row<'shares'> &
  Pick<Share, 'status' | 'pileCode' | 'ownerName' | 'guestName' | 'guestCardCount' | 'orderCount'>;

function shareStatus(): RawBuilder<Share['status']> {
  const nowMs = Date.now();
  return sql`case
    when shares."endedAtMs" is not null or shares."untilMs" <= ${nowMs} then 'ended'
    when shares."fromMs" > ${nowMs} then 'upcoming' else 'active' end`;
}

export function eitherIsNamed(name: string): Expression<SqlBool> {
  return anyOf(contains('host.name', name), contains('guest.name', name));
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
      shareStatus().as('status'),
      countOf('cards', 'ownerId', 'shares.guestId').as('guestCardCount'),
      countOf('orders', 'shareId', 'shares.id').as('orderCount'),
    ])
    .where(mayRead.piles(actor));
}

export function findShare(db: Db, actor: Actor, id: number): Promise<NamedShare | undefined> {
  return visibleShares(db, actor).where('shares.id', '=', id).executeTakeFirst();
}

function showShare(row: NamedShare, zone: string): Share {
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

export function listShares({ db, actor, zone }: View, input: Given<typeof api.listShares>): Promise<Page<Share>> {
  const { status, pileId, pileCode, ownerId, name } = input;
  const filters = allOf(
    status && sql`${shareStatus()} = ${status}`,
    equals('shares.pileId', pileId),
    pileCode && contains('piles.code', pileCode),
    ownerId && sql`${ownerId} in (shares."ownerId", shares."guestId")`,
    name && eitherIsNamed(name),
  );
  return paginate(visibleShares(db, actor).where(filters), input, {
    newestFirst: ['shares.id'],
    show: (row) => showShare(row, zone),
  });
}
