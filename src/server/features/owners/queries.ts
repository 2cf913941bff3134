import { type Expression, type SqlBool, sql } from 'kysely';
import { plainPhone } from '../../../contract/kernel/formats';
import type { Owner } from '../../../contract/owners/owners';
import type { Actor } from '../../kernel/actor';
import { inScope } from '../../kernel/actor';
import { isoOf } from '../../kernel/lists';
import { maskPhone, maskPhonesIn } from '../../kernel/masking';
import { anyOf, countOf } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { finds } from '../../platform/db/search';

export function visibleOwners(db: Db, actor: Actor) {
  return db
    .selectFrom('owners')
    .selectAll('owners')
    .select([
      countOf('piles', 'ownerId', 'owners.id').as('pileCount'),
      countOf('cards', 'ownerId', 'owners.id').as('cardCount'),
      countOf('cars', 'ownerId', 'owners.id').as('carCount'),
    ])
    .where(inScope(actor, 'owners.departmentId'));
}

export function showOwner(row: Row<'owners'> & Pick<Owner, 'pileCount' | 'cardCount' | 'carCount'>): Owner {
  return {
    ...row,
    phone: maskPhone(row.phone),
    note: row.note && maskPhonesIn(row.note),
    erased: row.erasedAtMs !== null,
    createdAt: isoOf(row.createdAtMs),
  };
}

/** A whole number or its last four digits. Any other part would let the hidden digits be guessed one by one. */
export function phoneMatches(typed: string): Expression<SqlBool> {
  const digits = plainPhone(typed);
  return /^\d{4}$/.test(digits)
    ? sql`substr(owners.phone, length(owners.phone) - 3) = ${digits}`
    : sql`owners.phone = ${digits}`;
}

export function ownerMatches(db: Db, keyword: string): Expression<SqlBool> {
  return anyOf(finds(db, 'owners', ['name'], keyword), phoneMatches(keyword));
}
