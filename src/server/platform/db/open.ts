import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { Kysely } from 'kysely';
import type { Logger } from 'pino';
import { StartupError } from '../startup-error';
import type { Db, Tables } from './database';
import { migrate, refuseNewerSqlite } from './migrate';
import { postgresDialect } from './postgres';
import { sqliteDialect } from './sqlite';
import { sqliteReaderDialect } from './sqlite-reader';

export interface StoreLocation {
  dataDir: string;
  databaseUrl?: string | undefined;
}

export function sqliteFileIn(dataDir: string): string {
  return join(dataDir, 'homepile.db');
}

/** The same store, for reads that may take long. On SQLite they run on other threads. */
export function openReader({ dataDir, databaseUrl }: StoreLocation, log: Logger): Db {
  return databaseUrl
    ? connectToPostgres(databaseUrl, log)
    : new Kysely<Tables>({ dialect: sqliteReaderDialect(sqliteFileIn(dataDir)) });
}

export function connectToPostgres(url: string, log: Logger): Db {
  return new Kysely<Tables>({ dialect: postgresDialect(url, log) });
}

/** Opens the store, creating it and bringing its tables up to date as needed. */
export async function openDatabase({ dataDir, databaseUrl }: StoreLocation, log: Logger): Promise<Db> {
  let db: Db | undefined;
  try {
    if (!databaseUrl) refuseNewerFile(sqliteFileIn(dataDir));
    db = databaseUrl
      ? connectToPostgres(databaseUrl, log)
      : new Kysely<Tables>({ dialect: sqliteDialect(sqliteFileIn(dataDir)) });
    await migrate(db, databaseUrl ? 'postgres' : 'sqlite');
    return db;
  } catch (error) {
    await db?.destroy();
    if (error instanceof StartupError) throw error;
    const where = databaseUrl ? 'the database at DATABASE_URL' : `the store in ${dataDir}`;
    throw new StartupError(`Cannot open ${where}${isUntrustedCertificate(error) ? CERTIFICATE_ADVICE : ''}`, error);
  }
}

/** Unlike psql, the driver checks the certificate under `sslmode=require`, and installations may rely on that. */
const CERTIFICATE_ADVICE =
  ' (add sslrootcert=<file> to trust its certificate, which must name this host, or use sslmode=no-verify to encrypt without checking it)';

function isUntrustedCertificate(error: unknown): boolean {
  return /SELF_SIGNED_CERT|^UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)|CERT_ALTNAME/.test(
    (error as NodeJS.ErrnoException).code ?? '',
  );
}

/** Refuses a newer release's store before it is opened for writing, which would already change the file. */
function refuseNewerFile(file: string): void {
  if (!existsSync(file)) return;
  const database = new Database(file, { readonly: true });
  try {
    refuseNewerSqlite(database);
  } catch (error) {
    // A new store has no tables, and one that crashed may need writing to first. `migrate` checks again.
    if (error instanceof StartupError) throw error;
  } finally {
    database.close();
  }
}

/**
 * Claims the data folder for one server, and returns a function that releases it.
 * The lock is SQLite's own file lock, so the system frees it even after `kill -9`.
 */
export function lockDataDir(dataDir: string): () => void {
  let lock: Database.Database | undefined;
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    lock = new Database(join(dataDir, 'server.lock'), { timeout: 0 });
    lock.exec('begin exclusive');
    return () => lock?.close();
  } catch (error) {
    lock?.close();
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') {
      throw new StartupError(`Another Homepile server is using ${dataDir}: stop it, or set another DATA_DIR`);
    }
    throw new StartupError(`Cannot use DATA_DIR ${dataDir}`, error);
  }
}
