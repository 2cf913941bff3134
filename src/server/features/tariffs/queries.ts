import { type Expression, type SqlBool, sql } from 'kysely';
import { instantAt } from '../../../calendar/business-time';
import { MINUTES_PER_DAY } from '../../../calendar/time-of-day';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/tariffs/tariffs';
import type { Tariff, TariffVersion } from '../../../contract/tariffs/tariffs';
import { inForceAt } from '../../kernel/dated';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { findRecord } from '../../kernel/records';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { bit } from '../../platform/db/columns';
import { allOf, among, anyOf, contains, countOf, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { divisionsAround, inDivision } from '../regions/divisions';
import { type Place, regionsOf, tariffForNewPile } from './regions';
import { editCount, ratesOf, standingVersions, versionAt, versionsOf } from './versions';

async function showTariff(
  db: Db,
  row: Row<'tariffs'> & { pileCount: number },
  versions: Row<'tariffVersions'>[],
  pricesAtMs?: number,
): Promise<Tariff> {
  const nowMs = Date.now();
  const current = found(inForceAt(versions, nowMs));
  const regions = await regionsOf(db, row.id);
  return {
    ...row,
    ...ratesOf(found(versionAt(versions, pricesAtMs ?? nowMs))),
    version: editCount(row, versions, nowMs),
    isDefault: !!row.isDefault,
    regions,
    regionCodes: regions.map(({ code }) => code),
    nextChangeAt: isoOf(versions.find(({ fromMs }) => fromMs > Math.max(nowMs, current.fromMs))?.fromMs ?? null),
    createdAt: isoOf(row.createdAtMs),
  };
}

function showVersions(versions: Row<'tariffVersions'>[]): TariffVersion[] {
  const standing = standingVersions(versions);
  const current = found(inForceAt(standing, Date.now()));
  const stateOf = (version: Row<'tariffVersions'>): TariffVersion['state'] => {
    if (version === current) return 'current';
    return version.fromMs > current.fromMs && standing.includes(version) ? 'scheduled' : 'past';
  };
  return versions
    .map((version, index) => {
      const previous = versions[index - 1];
      return {
        ...version,
        ...ratesOf(version),
        number: standing.findIndex(({ fromMs }) => fromMs === version.fromMs) + 1,
        effectiveFrom: isoOf(version.fromMs),
        state: stateOf(version),
        correctsId: previous?.fromMs === version.fromMs ? previous.id : null,
      };
    })
    .reverse();
}

/** Tariffs belong to no department. */
function tariffsToShow(db: Db) {
  return db
    .selectFrom('tariffs')
    .selectAll()
    .select(countOf('piles', 'tariffId', 'tariffs.id').as('pileCount'));
}

/** Has a region that lies around the division, or in it. */
function hasRegionAround(code: string): Expression<SqlBool> {
  const overlaps = anyOf(among('regionCode', divisionsAround(code)), inDivision('regionCode', code));
  return sql`tariffs.id in (select "tariffId" from "tariffRegions" where ${overlaps})`;
}

export function listTariffs({ db, zone }: View, input: Given<typeof api.listTariffs>): Promise<Page<Tariff>> {
  const filters = allOf(
    input.name && contains('name', input.name),
    equals('isDefault', bit(input.isDefault)),
    input.regionCode && hasRegionAround(input.regionCode),
  );
  const pricesAtMs = input.pricesOn ? instantAt(input.pricesOn, MINUTES_PER_DAY, zone) - 1 : undefined;
  return paginate(tariffsToShow(db).where(filters), input, {
    sorting: { name: 'name', createdAt: 'createdAtMs' },
    newestFirst: ['isDefault', 'id'],
    show: async (row) => showTariff(db, row, await versionsOf(db, row.id), pricesAtMs),
  });
}

export async function getTariff({ db }: View, id: number): Promise<OutputOf<typeof api.getTariff>> {
  const tariff = found(await tariffsToShow(db).where('id', '=', id).executeTakeFirst());
  const versions = await versionsOf(db, tariff.id);
  return { ...(await showTariff(db, tariff, versions)), versions: showVersions(versions) };
}

export async function getTariffForPlace({ db }: View, place: Place): Promise<OutputOf<typeof api.getTariffForPlace>> {
  const id = await tariffForNewPile(db, place);
  return { tariff: id === null ? null : found(await findRecord(db, 'tariffs', id)) };
}
