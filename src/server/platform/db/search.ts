import { type Expression, type SqlBool, sql } from 'kysely';
import { allOf, among, anyOf, contains } from './conditions';
import type { Db } from './database';
import { isPostgres } from './postgres';

interface Searchable {
  piles: 'code' | 'name';
  owners: 'name';
}

/** The indexes hold every run of three characters. */
const RUN_LENGTH = 3;
const LAST_CHARACTER = '\u{10ffff}';

const DIGITS = [...'0123456789０１２３４５６７８９'];
/** Any run this long covers all four digits that a phone's mask hides, so it gives nothing away. */
const DIGITS_TO_KNOW = 8;
const SHORTEST_PHONE = 10;

/** A few digits must not find a name that may hold a phone, or its hidden digits could be guessed one by one. */
function givesNoPhoneAway(column: string, text: string): Expression<SqlBool> {
  const typed = [...text].filter((character) => DIGITS.includes(character)).length;
  if (!typed || typed >= DIGITS_TO_KNOW) return allOf();
  const name = sql`coalesce(${sql.ref(column)}, '')`;
  const rest = DIGITS.reduce((inner, digit) => sql`replace(${inner}, ${sql.lit(digit)}, '')`, name);
  return sql`length(${name}) - length(${rest}) < ${sql.lit(SHORTEST_PHONE)}`;
}

/** `contains`, for the name of a pile or an owner. */
export function nameContains(column: string, text: string): Expression<SqlBool> {
  return allOf(contains(column, text), givesNoPhoneAway(column, text));
}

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
  const inRow = anyOf(
    ...columns.map((column) => (column === 'name' ? nameContains : contains)(`${table}.${column}`, text)),
  );
  if (isPostgres(db) || (isShort && !isShortChinese)) return inRow;
  const index = sql.table(`${table}_search`);
  const phrase = `{${columns.join(' ')}}: "${text.replaceAll('"', '""')}"`;
  const ids = isShort
    ? sql`select doc from ${sql.table(`${table}_search_runs`)}
          where term >= ${text} and term <= ${text + LAST_CHARACTER} and ${among('col', columns)}`
    : sql`select rowid from ${index} where ${index} match ${phrase}`;
  return allOf(sql`${sql.ref(`${table}.id`)} in (${ids})`, DIGITS.some((digit) => text.includes(digit)) && inRow);
}
