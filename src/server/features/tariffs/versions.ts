import type { Rates } from '../../../pricing/tariff';
import { inForceAt } from '../../kernel/dated';
import type { Db, Row } from '../../platform/db/database';

export function versionsOf(db: Db, tariffId: number): Promise<Row<'tariffVersions'>[]> {
  return db
    .selectFrom('tariffVersions')
    .selectAll()
    .where('tariffId', '=', tariffId)
    .orderBy('fromMs')
    .orderBy('id')
    .execute();
}

export function ratesOf(version: Pick<Row<'tariffVersions'>, 'rates'>): Rates {
  return JSON.parse(version.rates);
}

/** The rates that a charge beginning now would be priced at. */
export async function ratesNow(db: Db, tariffId: number | null): Promise<Rates | undefined> {
  const version = tariffId === null ? undefined : inForceAt(await versionsOf(db, tariffId), Date.now());
  return version && ratesOf(version);
}
