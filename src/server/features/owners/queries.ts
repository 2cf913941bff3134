import { type Expression, type SqlBool, sql } from 'kysely';
import type { Given } from '../../../contract/kernel/endpoint';
import { plainPhone } from '../../../contract/kernel/formats';
import type * as api from '../../../contract/owners/owners';
import type { Owner } from '../../../contract/owners/owners';
import type { Actor } from '../../kernel/actor';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { found, Refusal, referred } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { mayRead, placeFilters } from '../../kernel/visibility';
import { allOf, anyOf, countOf, equals, sameText } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { finds } from '../../platform/db/search';

export function visibleOwners(db: Db, actor: Actor) {
  return db.selectFrom('owners').selectAll('owners').where(mayRead.owners(actor));
}

export function findOwner(db: Db, actor: Actor, id: number): Promise<Row<'owners'> | undefined> {
  return visibleOwners(db, actor).where('id', '=', id).executeTakeFirst();
}

/** The owners with just this name and phone, oldest first. */
export function ownersCalled(
  db: Db,
  actor: Actor,
  { name, phone }: Pick<Row<'owners'>, 'name' | 'phone'>,
): Promise<Row<'owners'>[]> {
  return visibleOwners(db, actor).where('phone', '=', phone).where(sameText('name', name)).orderBy('id').execute();
}

export function checkNotErased({ erasedAtMs }: Pick<Row<'owners'>, 'erasedAtMs'>): void {
  if (erasedAtMs === null) return;
  throw new Refusal(409, 'ownerErased', { zh: '此车主的个人信息已抹除', en: "This owner's identity has been erased" });
}

/** The owner that a field names, or a refusal at that field. */
export async function chosenOwner(db: Db, actor: Actor, field: string, id: number): Promise<Row<'owners'>> {
  const owner = referred(field, await findOwner(db, actor, id));
  checkNotErased(owner);
  return owner;
}

function ownersToShow({ db, actor }: View) {
  return visibleOwners(db, actor).select([
    countOf('piles', 'ownerId', 'owners.id', equals('counted.clientId', actor.clientId ?? undefined)).as('pileCount'),
    countOf('cards', 'ownerId', 'owners.id').as('cardCount'),
    sql<number>`(select count(*) from cars where cars."ownerId" = owners.id and ${mayRead.cars(actor)})`.as('carCount'),
  ]);
}

function showOwner(row: Row<'owners'> & Pick<Owner, 'pileCount' | 'cardCount' | 'carCount'>): Owner {
  return {
    ...row,
    // An erased owner has none, and released clients expect a mask there too.
    phone: row.phone || '****',
    erased: row.erasedAtMs !== null,
    createdAt: isoOf(row.createdAtMs),
  };
}

/** A whole number or its last four digits. Any other part would let the hidden digits be guessed one by one. */
function phoneMatches(typed: string): Expression<SqlBool> {
  const digits = plainPhone(typed);
  return /^\d{4}$/.test(digits)
    ? sql`substr(owners.phone, length(owners.phone) - 3) = ${digits}`
    : sql`owners.phone = ${digits}`;
}

export function ownerMatches(db: Db, keyword: string): Expression<SqlBool> {
  return anyOf(finds(db, 'owners', ['name'], keyword), phoneMatches(keyword));
}

export function listOwners(view: View, input: Given<typeof api.listOwners>): Promise<Page<Owner>> {
  const { name, phone, keyword } = input;
  const filters = allOf(
    name && finds(view.db, 'owners', ['name'], name),
    placeFilters('owners', input),
    phone && phoneMatches(phone),
    keyword && ownerMatches(view.db, keyword),
  );
  return paginate(ownersToShow(view).where(filters), input, {
    sorting: { name: 'name', createdAt: 'createdAtMs' },
    newestFirst: ['id'],
    show: showOwner,
  });
}

export async function getOwner(view: View, id: number): Promise<Owner> {
  return showOwner(found(await ownersToShow(view).where('id', '=', id).executeTakeFirst()));
}
