import Database from 'better-sqlite3';
import { type Dialect, type DialectAdapter, SqliteAdapter, SqliteDialect, type SqliteStatement } from 'kysely';
import { overwriteDeletedData } from './deleted-data';
import { statementsOf } from './prepared';

/** What `pragma synchronous` reads when every commit waits for the disk. */
const SYNCHRONOUS_FULL = 2;
const CHECKPOINT_PAGES = 8000;
const WAL_KEPT_BYTES = 64 * 1024 * 1024;

/** SQLite can roll schema changes back, but Kysely's adapter does not say so. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

class TransactionalDialect extends SqliteDialect {
  override createAdapter(): DialectAdapter {
    return new TransactionalAdapter();
  }
}

export function sqliteDialect(file: string): Dialect {
  const database = new Database(file);
  database.pragma('journal_mode = WAL');
  // In WAL mode the default is NORMAL, which can lose confirmed messages in a power cut.
  database.pragma('synchronous = FULL');
  database.pragma('foreign_keys = ON');
  // With rarer checkpoints, a busy page is copied out of the log once for many commits. Durability is the same.
  database.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
  // Before `temp_store`, which would have a rebuild of the file take place in memory.
  overwriteDeletedData(database);
  // Keeps the journal that undoes a single statement in memory. It would otherwise go to a file.
  database.pragma('temp_store = MEMORY');
  // The log grows while a backup reads, and would otherwise never shrink again.
  database.pragma(`journal_size_limit = ${WAL_KEPT_BYTES}`);
  if (database.pragma('synchronous', { simple: true }) !== SYNCHRONOUS_FULL) {
    throw new Error('SQLite refused synchronous=FULL');
  }

  const prepared = statementsOf(database);
  function prepare(sql: string): SqliteStatement {
    // Take the write lock at once. A transaction then waits for `homepile reset-password` instead of failing midway.
    if (sql === 'begin') return prepared('begin immediate');
    // On a full disk SQLite may roll back by itself. Doing it again would fail, and hide the reason.
    return prepared(sql === 'rollback' && !database.inTransaction ? 'select 1' : sql);
  }
  return new TransactionalDialect({ database: { prepare, close: () => database.close() } });
}
