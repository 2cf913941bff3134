import { type Expression, type SqlBool, sql } from 'kysely';
import { among, anyOf, contains } from './conditions';
import type { Db } from './database';
import { isPostgres } from './postgres';

interface Searchable {
  piles: 'code' | 'name';
  owners: 'name';
}

/** The indexes hold every run of three characters. */
const RUN_LENGTH = 3;
const LAST_CHARACTER = '\u{10ffff}';

/** `contains`, in any of these columns, for the two tables that are too large to read through for every keystroke. */
export function finds<Table extends keyof Searchable>(
  db: Db,
  table: Table,
  columns: Searchable[Table][],
  text: string,
): Expression<SqlBool> {
  const isShort = [...text].length < RUN_LENGTH;
  const isShortChinese = isShort && /^\p{Script=Han}+$/u.test(text);
  // A pile's code holds no Chinese, so only the name is searched.
  if (isPostgres(db) && isShortChinese) {
    return columns.includes('name') ? sql`short_runs(${sql.ref(`${table}.name`)}) @> array[${text}]` : sql`false`;
  }
  // PostgreSQL finds its index by itself. One or two letters or digits are in too many rows for an index to help.
  if (isPostgres(db) || (isShort && !isShortChinese)) {
    return anyOf(...columns.map((column) => contains(`${table}.${column}`, text)));
  }
  const index = sql.table(`${table}_search`);
  const phrase = `{${columns.join(' ')}}: "${text.replaceAll('"', '""')}"`;
  const ids = isShort
    ? sql`select doc from ${sql.table(`${table}_search_runs`)}
          where term >= ${text} and term <= ${text + LAST_CHARACTER} and ${among('col', columns)}`
    : sql`select rowid from ${index} where ${index} match ${phrase}`;
  return sql<SqlBool>`${sql.ref(`${table}.id`)} in (${ids})`;
}
