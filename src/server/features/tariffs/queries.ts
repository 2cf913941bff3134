import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/tariffs/tariffs';
import type { Tariff, TariffVersion } from '../../../contract/tariffs/tariffs';
import { inForceAt } from '../../kernel/dated';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { bit } from '../../platform/db/columns';
import { allOf, contains, countOf, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { ratesOf, versionsOf } from './versions';

function showTariff(row: Row<'tariffs'> & { pileCount: number }, versions: Row<'tariffVersions'>[]): Tariff {
  const rates = ratesOf(found(inForceAt(versions, Date.now())));
  return { ...row, ...rates, isDefault: !!row.isDefault, createdAt: isoOf(row.createdAtMs) };
}

function showVersions(versions: Row<'tariffVersions'>[]): TariffVersion[] {
  const current = versions.indexOf(found(inForceAt(versions, Date.now())));
  const stateOf = (index: number): TariffVersion['state'] => {
    if (index === current) return 'current';
    return index < current ? 'past' : 'scheduled';
  };
  return versions
    .map((version, index) => ({
      ...version,
      ...ratesOf(version),
      number: index + 1,
      effectiveFrom: isoOf(version.fromMs),
      state: stateOf(index),
    }))
    .reverse();
}

/** Tariffs belong to no department. */
function tariffsToShow(db: Db) {
  return db
    .selectFrom('tariffs')
    .selectAll()
    .select(countOf('piles', 'tariffId', 'tariffs.id').as('pileCount'));
}

export function listTariffs({ db }: View, input: Given<typeof api.listTariffs>): Promise<Page<Tariff>> {
  const filters = allOf(input.name && contains('name', input.name), equals('isDefault', bit(input.isDefault)));
  return paginate(tariffsToShow(db).where(filters), input, {
    sorting: { name: 'name', createdAt: 'createdAtMs' },
    newestFirst: ['isDefault', 'id'],
    show: async (row) => showTariff(row, await versionsOf(db, row.id)),
  });
}

export async function getTariff({ db }: View, id: number): Promise<OutputOf<typeof api.getTariff>> {
  const tariff = found(await tariffsToShow(db).where('id', '=', id).executeTakeFirst());
  const versions = await versionsOf(db, tariff.id);
  return { ...showTariff(tariff, versions), versions: showVersions(versions) };
}

/** The tariff that a new pile gets when nobody chooses one. */
export async function defaultTariffId(db: Db): Promise<number | undefined> {
  return (await db.selectFrom('tariffs').select('id').where('isDefault', '=', 1).executeTakeFirst())?.id;
}
