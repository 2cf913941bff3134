import { type Expression, type SqlBool, sql } from 'kysely';
import type { Tariff } from '../../../contract/tariffs/tariffs';
import type { Change } from '../../kernel/change';
import type { Db, Row } from '../../platform/db/database';
import { checkDivision, divisionName, divisionOfAddress, divisionsAround } from '../regions/divisions';

/** Whether the division `outer` is `inner` or lies around it. Both are columns. */
function surrounds(outer: string, inner: string): Expression<SqlBool> {
  const code = sql.ref(inner);
  return sql`${sql.ref(outer)} in (${code}, substr(${code}, 1, 4) || '00', substr(${code}, 1, 2) || '0000')`;
}

/**
 * True of a pile whose tariff has regions, none of which the pile can be in. A pile of which only the province is known
 * may be in any of its cities.
 */
export const hasOtherRegionsTariff = sql<SqlBool>`(piles."regionCode" is not null
  and piles."tariffId" in (select "tariffId" from "tariffRegions")
  and not exists (
    select 1 from "tariffRegions" as own where own."tariffId" = piles."tariffId"
      and (${surrounds('own.regionCode', 'piles.regionCode')} or ${surrounds('piles.regionCode', 'own.regionCode')})
  ))`;

/** Reads every tariff's regions once. Returns the way to get the tariff of a place's narrowest region that has one. */
export async function regionalTariffs(db: Db, only?: string[]): Promise<(regionCode: string) => number | undefined> {
  const all = db.selectFrom('tariffRegions').select(['regionCode', 'tariffId']).orderBy('id');
  const rows = await (only ? all.where('regionCode', 'in', only) : all).execute();
  // Of several tariffs that have one region, the last to be given it stays in the map.
  const byRegion = new Map(rows.map(({ regionCode, tariffId }) => [regionCode, tariffId]));
  return (regionCode) =>
    divisionsAround(regionCode)
      .map((code) => byRegion.get(code))
      .find(Boolean);
}

export interface Place {
  regionCode?: string | null | undefined;
  address?: string | null | undefined;
}

/**
 * The tariff that a new pile takes when nobody chooses one: that of its narrowest region, or else the default, unless
 * that is for other regions. With no region, the province or city that its address begins with stands in.
 */
export async function tariffForNewPile(db: Db, place: Place, { orDefault = true } = {}): Promise<number | null> {
  const regionCode = place.regionCode ?? divisionOfAddress(place.address ?? '');
  const regional = regionCode && (await regionalTariffs(db, divisionsAround(regionCode)))(regionCode);
  if (regional || !orDefault) return regional || null;

  const defaults = db.selectFrom('tariffs').select('id').where('isDefault', '=', 1);
  const fitting = regionCode
    ? defaults.where('id', 'not in', db.selectFrom('tariffRegions').select('tariffId'))
    : defaults;
  return (await fitting.executeTakeFirst())?.id ?? null;
}

/** A tariff's regions, in the order of their codes. */
export async function regionsOf(db: Db, tariffId: number): Promise<Tariff['regions']> {
  const rows = await db
    .selectFrom('tariffRegions as own')
    .select('regionCode')
    .select((eb) =>
      eb
        .selectFrom('tariffRegions as later')
        .innerJoin('tariffs', 'tariffs.id', 'later.tariffId')
        .select('name')
        .whereRef('later.regionCode', '=', 'own.regionCode')
        .whereRef('later.id', '>', 'own.id')
        .orderBy('later.id', 'desc')
        .limit(1)
        .as('takenBy'),
    )
    .where('tariffId', '=', tariffId)
    .orderBy('regionCode')
    .execute();
  return rows.map(({ regionCode: code, takenBy }) => ({ code, name: divisionName(code), takenBy }));
}

/** Piles that are registered already keep their tariffs. */
export async function setRegions(
  { tx, audit }: Change,
  { id: tariffId, name }: Row<'tariffs'>,
  codes: string[],
): Promise<void> {
  const before = (await regionsOf(tx, tariffId)).map(({ code }) => code);
  const added = [...new Set(codes)].filter((code) => !before.includes(code));
  const removed = before.filter((code) => !codes.includes(code));
  for (const code of added) checkDivision(code, 'regionCodes');
  if (!added.length && !removed.length) return;

  if (removed.length)
    await tx.deleteFrom('tariffRegions').where('tariffId', '=', tariffId).where('regionCode', 'in', removed).execute();
  if (added.length)
    await tx
      .insertInto('tariffRegions')
      .values(added.map((regionCode) => ({ tariffId, regionCode })))
      .execute();
  const named = (list: string[]): string | null => list.map(divisionName).join(', ') || null;
  audit({
    subject: name,
    detail: { changes: { regionCodes: { from: named(before), to: named([...new Set(codes)]) } } },
  });
}
