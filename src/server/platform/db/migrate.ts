import type Database from 'better-sqlite3';
import { type Kysely, Migrator, sql } from 'kysely';
import { StartupError } from '../startup-error';
import type { Db, DialectName } from './database';
import { firstTables } from './migrations/0001-first-tables';
import { settingsTables } from './migrations/0002-settings';
import { showcaseTables } from './migrations/0003-showcase';
import { rollupsTables } from './migrations/0004-rollups';
import { operationsTables } from './migrations/0005-operations';
import { importsTables } from './migrations/0006-imports';
import { lifeCycleTables } from './migrations/0007-life-cycle';
import { protocolsTables } from './migrations/0008-protocols';
import { nodesAndRetention } from './migrations/0009-nodes-and-retention';
import { largeLists } from './migrations/0010-large-lists';
import { shortSearches } from './migrations/0011-short-searches';
import { outboxTable } from './migrations/0012-outbox';
import { counterParts } from './migrations/0013-counter-parts';
import { readingNumbers } from './migrations/0014-reading-numbers';
import { correctionsTables } from './migrations/0015-corrections';
import { tiersAndSplits } from './migrations/0016-tiers-and-splits';
import { tariffRegions } from './migrations/0017-tariff-regions';
import { datedRights } from './migrations/0018-dated-rights';
import { ledger } from './migrations/0019-ledger';
import { meterEvidence } from './migrations/0020-meter-evidence';
import { workarounds } from './migrations/0021-workarounds';
import { importedOverlaps } from './migrations/0022-imported-overlaps';
import { security } from './migrations/0023-security';
import { pileTruths } from './migrations/0024-pile-truths';
import { clientsTable } from './migrations/0025-clients';
import { firmsAndStock } from './migrations/0026-firms-and-stock';
import { fleetCare } from './migrations/0027-fleet-care';
import { ownerApp } from './migrations/0028-owner-app';
import { supplies } from './migrations/0029-supplies';
import { type Schema, schemaFor } from './migrations/schema';

/** In order. A released migration is never edited: add the next one. */
const MIGRATIONS: Record<string, (schema: Schema) => Promise<void>> = {
  '0001-first-tables': firstTables,
  '0002-settings': settingsTables,
  '0003-showcase': showcaseTables,
  '0004-rollups': rollupsTables,
  '0005-operations': operationsTables,
  '0006-imports': importsTables,
  '0007-life-cycle': lifeCycleTables,
  '0008-protocols': protocolsTables,
  '0009-nodes-and-retention': nodesAndRetention,
  '0010-large-lists': largeLists,
  '0011-short-searches': shortSearches,
  '0012-outbox': outboxTable,
  '0013-counter-parts': counterParts,
  '0014-reading-numbers': readingNumbers,
  '0015-corrections': correctionsTables,
  '0016-tiers-and-splits': tiersAndSplits,
  '0017-tariff-regions': tariffRegions,
  '0018-dated-rights': datedRights,
  '0019-ledger': ledger,
  '0020-meter-evidence': meterEvidence,
  '0021-workarounds': workarounds,
  '0022-imported-overlaps': importedOverlaps,
  '0023-security': security,
  '0024-pile-truths': pileTruths,
  '0025-clients': clientsTable,
  '0026-firms-and-stock': firmsAndStock,
  '0027-fleet-care': fleetCare,
  '0028-owner-app': ownerApp,
  '0029-supplies': supplies,
};

/** Brings the tables up to date, or only as far as the migration named `last`, to make a store of an earlier release. */
export async function migrate(db: Db, dialect: DialectName, last?: string): Promise<void> {
  refuseNewer(await appliedMigrations(db));
  const migrations = Object.fromEntries(
    Object.entries(MIGRATIONS).map(([name, run]) => [
      name,
      { up: (tx: Kysely<unknown>) => run(schemaFor(tx, dialect)) },
    ]),
  );
  const migrator = new Migrator({ db, provider: { getMigrations: async () => migrations } });
  const { error } = await (last ? migrator.migrateTo(last) : migrator.migrateToLatest());
  if (error) throw error;
}

async function appliedMigrations(db: Db): Promise<string[]> {
  try {
    const { rows } = await sql<{ name: string }>`select name from kysely_migration`.execute(db);
    return rows.map(({ name }) => name);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const isNewStore = code === '42P01' || message.startsWith('no such table');
    if (isNewStore) return [];
    throw error;
  }
}

/** For a file that is open only for reading. It throws SQLite's own error if that holds no store. */
export function refuseNewerSqlite(database: Database.Database): void {
  refuseNewer(database.prepare<[], string>('select name from kysely_migration').pluck().all());
}

function refuseNewer(applied: string[]): void {
  const unknown = applied.find((name) => !Object.hasOwn(MIGRATIONS, name));
  if (unknown) throw new StartupError(`This store was written by a newer Homepile (${unknown}): upgrade to open it`);
}

export async function isUpToDate(db: Db): Promise<boolean> {
  const applied = await appliedMigrations(db);
  refuseNewer(applied);
  return applied.length === Object.keys(MIGRATIONS).length;
}
