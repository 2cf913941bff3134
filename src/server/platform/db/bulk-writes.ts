import type { Insertable, Updateable } from 'kysely';
import { CompiledQuery } from 'kysely';
import type { Db, Tables } from './database';
import { isPostgres } from './postgres';
import { reportWrite } from './watch-writes';

// Writes any number of rows with one statement. Table and column names come from our code, never from input.

type Column<Table extends keyof Tables> = keyof Tables[Table] & string;
type Fields = Record<string, unknown>;

const quoted = (columns: string[]): string => columns.map((column) => `"${column}"`).join(', ');

/** The rows as a table named `given`, and the one parameter that carries them. */
function given(db: Db, table: string, columns: string[], rows: Fields[]): [source: string, json: string] {
  if (isPostgres(db)) return [`json_populate_recordset(null::"${table}", $1) as given`, JSON.stringify(rows, columns)];
  const cells = columns.map((column, index) => `value ->> ${index} as "${column}"`);
  const json = JSON.stringify(rows.map((row) => columns.map((column) => row[column])));
  return [`(select ${cells.join(', ')} from jsonb_each(?)) as given`, json];
}

async function run<Returned>(tx: Db, table: string, statement: string, json: string): Promise<Returned[]> {
  reportWrite(tx, table);
  return (await tx.executeQuery<Returned>(CompiledQuery.raw(statement, [json]))).rows;
}

/** By default it stores the fields that the first row has. `ending` is SQL, such as an `on conflict` clause. */
export async function insertRows<Table extends keyof Tables, Returned = never>(
  tx: Db,
  table: Table,
  rows: Insertable<Tables[Table]>[],
  { columns = Object.keys(rows[0] ?? {}), ending = '' }: { columns?: string[]; ending?: string } = {},
): Promise<Returned[]> {
  if (!rows.length) return [];
  const [source, json] = given(tx, table, columns, rows);
  // Without a `where`, SQLite would read `on conflict` as part of a join.
  return run(
    tx,
    table,
    `insert into "${table}" (${quoted(columns)}) select ${quoted(columns)} from ${source} where true ${ending}`,
    json,
  );
}

/** Inserts rows, or overwrites those that have the same `key`. No two of them may. */
export async function upsertRows<Table extends keyof Tables>(
  tx: Db,
  table: Table,
  key: Column<Table>[],
  rows: Insertable<Tables[Table]>[],
): Promise<void> {
  const others = Object.keys(rows[0] ?? {}).filter((column) => !(key as string[]).includes(column));
  const set = others.map((column) => `"${column}" = excluded."${column}"`).join(', ');
  await insertRows(tx, table, rows, { ending: `on conflict (${quoted(key)}) do update set ${set}` });
}

/** Sets `columns`, in the stored rows that have the same `key` as one of these. */
export async function updateRows<Table extends keyof Tables>(
  tx: Db,
  table: Table,
  key: Column<Table>[],
  columns: Column<Table>[],
  rows: Updateable<Tables[Table]>[],
): Promise<void> {
  if (!rows.length || !columns.length) return;
  const [source, json] = given(tx, table, [...key, ...columns], rows);
  const set = columns.map((column) => `"${column}" = given."${column}"`).join(', ');
  const where = key.map((column) => `"${table}"."${column}" = given."${column}"`).join(' and ');
  await run(tx, table, `update "${table}" set ${set} from ${source} where ${where}`, json);
}
