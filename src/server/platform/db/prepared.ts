import type Database from 'better-sqlite3';
import type { SqliteStatement } from 'kysely';

const MAX_PREPARED = 500;

/** Prepares each statement once. Kysely would do it for every run, which costs more than running most of ours. */
export function statementsOf(database: Database.Database): (sql: string) => SqliteStatement {
  const prepared = new Map<string, SqliteStatement>();
  return (sql) => {
    let statement = prepared.get(sql);
    if (!statement) {
      if (prepared.size > MAX_PREPARED) prepared.clear();
      statement = database.prepare(sql) as SqliteStatement;
      prepared.set(sql, statement);
    }
    return statement;
  };
}
