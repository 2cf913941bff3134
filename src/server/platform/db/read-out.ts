import type { Expression, RawBuilder, SqlBool } from 'kysely';
import { sql } from 'kysely';
import { allOf } from './conditions';
import type { Db } from './database';
import { isPostgres } from './postgres';

// Finds a long number as people read it out: whole or by its end, in any case, with or without its spaces and signs,
// and with O for 0 or I for 1. Migration 0027 indexes the endings, by this very expression.

const FOLDS: [from: string, to: string][] = [
  ...[...' -:._/'].map((sign): [string, string] => [sign, '']),
  ['O', '0'],
  ['I', '1'],
];
const ENDING_LENGTH = 4;

function plainOf(column: string): RawBuilder<string> {
  return FOLDS.reduce(
    (inner, [from, to]) => sql`replace(${inner}, ${sql.lit(from)}, ${sql.lit(to)})`,
    sql<string>`upper(${sql.ref(column)})`,
  );
}

function plainText(typed: string): string {
  const bare = typed
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[\s·•・‐-―]/g, '');
  return FOLDS.reduce((text, [from, to]) => text.replaceAll(from, to), bare);
}

/** False for fewer than four characters. */
export function endsAsReadOut(db: Db, column: string, typed: string): Expression<SqlBool> {
  const characters = [...plainText(typed)];
  if (characters.length < ENDING_LENGTH) return sql`1 = 0`;
  const last = (count: number): RawBuilder<string> =>
    isPostgres(db)
      ? sql`"right"(${plainOf(column)}, ${sql.lit(count)})`
      : sql`substr(${plainOf(column)}, ${sql.lit(-count)})`;
  return sql`(${last(ENDING_LENGTH)} = ${characters.slice(-ENDING_LENGTH).join('')}
    and ${last(characters.length)} = ${characters.join('')})`;
}

/** The whole number, and not only its end. */
export function isReadOutAs(db: Db, column: string, typed: string): Expression<SqlBool> {
  const isIndexed = [...plainText(typed)].length >= ENDING_LENGTH;
  return allOf(isIndexed && endsAsReadOut(db, column, typed), sql`${plainOf(column)} = ${plainText(typed)}`);
}
