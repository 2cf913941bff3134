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
      const plain = database.prepare(sql);
      statement = plain.reader ? withQuickRows(plain) : plain;
      prepared.set(sql, statement);
    }
    return statement;
  };
}

/** Reads rows as arrays and makes the objects here, which takes half as long as better-sqlite3 does. */
function withQuickRows(plain: Database.Statement): SqliteStatement {
  const statement = plain.raw() as Database.Statement<unknown[], unknown[]>;
  let names: string[] = [];
  let blank: Record<string, unknown> = {};

  function toRow(values: unknown[]): unknown {
    // A migration can add columns to a `select *`.
    if (names.length !== values.length) {
      names = statement.columns().map(({ name }) => name);
      blank = Object.fromEntries(names.map((name) => [name, null]));
    }
    const row = { ...blank };
    for (let index = 0; index < values.length; index++) row[names[index] as string] = values[index];
    return row;
  }

  return {
    reader: true,
    run: (parameters) => statement.run(parameters),
    all: (parameters) => statement.all(parameters).map(toRow),
    *iterate(parameters) {
      for (const values of statement.iterate(parameters)) yield toRow(values);
    },
  };
}
