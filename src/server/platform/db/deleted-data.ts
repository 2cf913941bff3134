import { setTimeout as rest } from 'node:timers/promises';
import type Database from 'better-sqlite3';
import { sql } from 'kysely';
import type { Db } from './database';
import { isPostgres } from './postgres';

// SQLite leaves deleted rows in its file's free space and in its log, where an erased person could still be read.

/** In the file's header: nothing in its free space predates `secure_delete`. */
const WIPED = 1;
const TRIES = 50;
const REST_MS = 100;

/** Has SQLite overwrite what is deleted. A file of an earlier release is rebuilt once, which drops what it still holds. */
export function overwriteDeletedData(database: Database.Database): void {
  database.pragma('secure_delete = ON');
  if (database.pragma('user_version', { simple: true }) === WIPED) return;
  try {
    database.exec('vacuum');
    database.pragma(`user_version = ${WIPED}`);
    database.pragma('wal_checkpoint(truncate)');
  } catch (error) {
    // Rebuilding needs as much room again as the store, and no other writer. The next start tries once more.
    if (!/^SQLITE_(FULL|BUSY|IOERR)/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}

/** Waiting for readers would hold up every pile, so it gives up at once instead. Returns whether it is done. */
function tryEmptyingLog(db: Db): Promise<boolean> {
  return db.connection().execute(async (connection) => {
    const { rows } = await sql<{ timeout: number }>`pragma busy_timeout`.execute(connection);
    await sql`pragma busy_timeout = 0`.execute(connection);
    try {
      return (await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(connection)).rows[0]?.busy === 0;
    } finally {
      await sql`pragma busy_timeout = ${sql.lit(rows[0]?.timeout ?? 0)}`.execute(connection);
    }
  });
}

/** Empties SQLite's log of older pages. Behind a long reader, such as a backup, they stay until they are overwritten. */
export async function emptyWriteAheadLog(db: Db): Promise<void> {
  if (isPostgres(db)) return;
  for (let tries = 1; !(await tryEmptyingLog(db)) && tries < TRIES; tries++) await rest(REST_MS);
}
