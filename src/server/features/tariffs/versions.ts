import type { Rates } from '../../../pricing/tariff';
import type { Timeline } from '../../../pricing/timeline';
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

/** The version in force at an instant, of one tariff's in time order. A mended first version also covers earlier time. */
export function versionAt<Version extends { fromMs: number }>(versions: Version[], atMs: number): Version | undefined {
  return inForceAt(versions, Math.max(atMs, versions[0]?.fromMs ?? atMs));
}

/** Leaves out the rows that a correction has replaced. `versions` are in the order of `versionsOf`. */
export function standingVersions<Version extends { fromMs: number }>(versions: Version[]): Version[] {
  return versions.filter(({ fromMs }, index) => versions[index + 1]?.fromMs !== fromMs);
}

export function timelineOf(versions: Row<'tariffVersions'>[]): Timeline {
  return standingVersions(versions).map((version) => ({ fromMs: version.fromMs, rates: ratesOf(version) }));
}

/** Counts from 1. A correction has the number of the version that it replaces. */
export function versionNumber(versions: Row<'tariffVersions'>[], id: number | null): number {
  const fromMs = versions.find((version) => version.id === id)?.fromMs;
  return standingVersions(versions).findIndex((version) => version.fromMs === fromMs) + 1;
}

/**
 * The `version` that guards an edit of a tariff. It also rises when scheduled prices begin, because an edit that was
 * read before then would bring the old ones back.
 */
export function editCount(tariff: Row<'tariffs'>, versions: Row<'tariffVersions'>[], atMs: number): number {
  return tariff.version + versions.filter(({ fromMs }) => tariff.savedAtMs < fromMs && fromMs <= atMs).length;
}
