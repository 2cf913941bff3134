import type { Rates } from '../../../pricing/tariff';
import type { Change } from '../../kernel/change';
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

/** Puts right prices in the place of a version that has begun. The old one stays, for the orders that keep it. */
export async function mendVersion({ tx, actor, audit }: Change, id: number, rates: Rates): Promise<number> {
  const old = await tx.selectFrom('tariffVersions').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
  const { tariffId, fromMs } = old;
  const mended = await tx
    .insertInto('tariffVersions')
    .values({ tariffId, fromMs, rates: JSON.stringify(rates), createdBy: actor.name })
    .returning('id')
    .executeTakeFirstOrThrow();
  // A new version refuses an editor that was opened earlier, and would save the wrong prices again.
  const { name } = await tx
    .updateTable('tariffs')
    .set((eb) => ({ version: eb('version', '+', 1) }))
    .where('id', '=', tariffId)
    .returning('name')
    .executeTakeFirstOrThrow();
  audit({ subject: name, detail: { changes: { rates: { from: ratesOf(old), to: rates } } } });
  return mended.id;
}

/** The version in force at an instant, of one tariff's in time order. A mended first version also covers earlier time. */
export function versionAt<Version extends { fromMs: number }>(versions: Version[], atMs: number): Version | undefined {
  return inForceAt(versions, Math.max(atMs, versions[0]?.fromMs ?? atMs));
}
