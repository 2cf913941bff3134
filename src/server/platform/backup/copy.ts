import { type Kysely, type RawBuilder, sql } from 'kysely';
import type { Db } from '../db/database';
import { isPostgres } from '../db/postgres';
import type { Table } from './tables';

type Cells = Record<string, unknown>;

const ROWS_PER_PAGE = 5000;
/** A stored file can be several megabytes. */
const FILES_PER_PAGE = 10;

/**
 * Copies every row from one store to an empty one, of either kind, and checks the counts. Returns how many there were.
 * Give it two transactions: one that sees a single moment, and one that keeps all or nothing.
 */
export async function copyRows(from: Db, to: Db, tables: Table[]): Promise<number> {
  // Check references only at the end, because a department may be copied before its parent.
  if (!isPostgres(to)) await sql`pragma defer_foreign_keys = on`.execute(to);
  let total = 0;
  for (const table of tables) {
    for await (const rows of pagesOf(from, table)) await insert(to, table, rows);
    const [expected, copied] = [await countRows(from, table), await countRows(to, table)];
    if (copied !== expected) throw new Error(`${table.name} has ${expected} rows, but its copy has ${copied}`);
    if (table.generatesIds) await setLastId(to, table, await lastId(from, table));
    total += copied;
  }
  return total;
}

async function countRows(db: Db, { name }: Table): Promise<number> {
  const { rows } = await sql<{ count: number }>`select count(*) as count from ${sql.table(name)}`.execute(db);
  return rows[0]?.count ?? 0;
}

const listOf = (columns: string[]): RawBuilder<unknown> => sql.join(columns.map((column) => sql.ref(column)));

async function* pagesOf(db: Db, table: Table): AsyncGenerator<Cells[]> {
  const all = (db as unknown as Kysely<Record<string, Cells>>).selectFrom(table.name).select(table.columns);
  const size = table.hasBytes ? FILES_PER_PAGE : ROWS_PER_PAGE;
  if (isPostgres(db)) {
    await sql`declare copying cursor for select * from ${all} as copied`.execute(db);
    for (;;) {
      const { rows } = await sql<Cells>`fetch ${sql.lit(size)} from copying`.execute(db);
      if (!rows.length) break;
      yield rows;
    }
    await sql`close copying`.execute(db);
    return;
  }

  let page: Cells[] = [];
  for await (const row of all.stream()) {
    page.push(row);
    // PostgreSQL checks references after each statement, so a table that refers to itself is copied in one page.
    if (page.length < size || table.refersToItself) continue;
    yield page;
    page = [];
  }
  if (page.length) yield page;
}

async function insert(db: Db, { name, columns }: Table, rows: Cells[]): Promise<void> {
  const into = sql`insert into ${sql.table(name)} (${listOf(columns)})`;
  if (isPostgres(db)) {
    const json = JSON.stringify(
      rows.map((row) => Object.fromEntries(columns.map((each) => [each, asJson(row[each])]))),
    );
    const records = sql`json_populate_recordset(null::${sql.table(name)}, ${json})`;
    await sql`${into} select ${listOf(columns)} from ${records}`.execute(db);
    return;
  }
  const statement = sql`${into} values (${sql.join(columns)})`.compile(db);
  for (const row of rows) await db.executeQuery({ ...statement, parameters: columns.map((column) => row[column]) });
}

function asJson(value: unknown): unknown {
  if (Buffer.isBuffer(value)) return `\\x${value.toString('hex')}`;
  // SQLite stores a NUL in text, which PostgreSQL cannot.
  return typeof value === 'string' ? value.replaceAll('\0', '') : value;
}

const sequenceOf = ({ name }: Table): RawBuilder<unknown> => sql`pg_get_serial_sequence(${`"${name}"`}, 'id')`;

/** The highest id ever given out, which a deleted row may have had. It must not be given again. */
async function lastId(db: Db, table: Table): Promise<number> {
  const query = isPostgres(db)
    ? sql<{ id: number | null }>`select pg_sequence_last_value(${sequenceOf(table)}) as id`
    : sql<{ id: number | null }>`select seq as id from sqlite_sequence where name = ${table.name}`;
  return (await query.execute(db)).rows[0]?.id ?? 0;
}

async function setLastId(db: Db, table: Table, id: number): Promise<void> {
  if (!id) return;
  if (isPostgres(db)) {
    await sql`select setval(${sequenceOf(table)}, ${id})`.execute(db);
    return;
  }
  await sql`delete from sqlite_sequence where name = ${table.name}`.execute(db);
  await sql`insert into sqlite_sequence values (${table.name}, cast(${id} as integer))`.execute(db);
}
