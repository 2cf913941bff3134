import { sql } from 'kysely';
import type { Db } from '../db/database';

export interface Table {
  name: string;
  columns: string[];
  /** Whether the store gives its rows their ids. */
  generatesIds: boolean;
  hasBytes: boolean;
  refersToItself: boolean;
}

/** Migrating fills the sqlite_ and kysely_ tables. Triggers fill the counts and search indexes as rows are copied. */
const NOT_COPIED = /^(sqlite_|kysely_|orderCounts$|\w+_search)/;

/**
 * The tables of an SQLite store, each after those that it refers to. The list is read from the store, so that none is
 * missed.
 */
export async function tablesOf(db: Db): Promise<Table[]> {
  const all = await sql<{
    name: string;
    sql: string;
  }>`select name, sql from sqlite_schema where type = 'table'`.execute(db);
  const sorted = new Map<string, Table>();

  async function add(name: string): Promise<void> {
    if (sorted.has(name)) return;
    const references = await sql<{ table: string }>`select "table" from pragma_foreign_key_list(${name})`.execute(db);
    for (const { table } of references.rows) if (table !== name) await add(table);
    const { rows } = await sql<{
      name: string;
      type: string;
    }>`select name, type from pragma_table_info(${name})`.execute(db);
    sorted.set(name, {
      name,
      columns: rows.map((column) => column.name),
      generatesIds: all.rows.some((table) => table.name === name && table.sql.includes('autoincrement')),
      hasBytes: rows.some(({ type }) => type === 'bytea'),
      refersToItself: references.rows.some(({ table }) => table === name),
    });
  }

  for (const { name } of all.rows) if (!NOT_COPIED.test(name)) await add(name);
  return [...sorted.values()];
}
