import type { Expression, Kysely, SqlBool } from 'kysely';
import { sql } from 'kysely';
import { allOf, anyOf, hasValue } from '../platform/db/conditions';
import type { Db, Tables } from '../platform/db/database';

/** Takes a person's name, phone and other details out of a text. */
export type Scrub = (text: string) => string;

export const HIDDEN = '****';

/** Scrubs one column of free text, in the rows that `theirs` ties to the person. The table has an `id`. */
export async function scrubColumn<Table extends keyof Tables>(
  tx: Db,
  table: Table,
  column: keyof Tables[Table] & string,
  theirs: Expression<SqlBool>,
  scrub: Scrub,
): Promise<void> {
  // Kysely cannot type a query on a table that is only known to be one of several.
  const loosely = tx as unknown as Kysely<Record<string, Record<string, unknown>>>;
  const rows = await loosely
    .selectFrom(table as string)
    .select(['id', sql<string>`${sql.ref(column)}`.as('typed')])
    .where(allOf(hasValue(column, true), theirs))
    .execute();
  for (const { id, typed } of rows.filter((row) => scrub(row.typed) !== row.typed)) {
    await loosely
      .updateTable(table as string)
      .set({ [column]: scrub(typed) })
      .where('id', '=', id)
      .execute();
  }
}

/** Lines of the log whose endpoint is under one of these topics. */
export function loggedUnder(...topics: string[]): Expression<SqlBool> {
  return anyOf(...topics.map((topic) => sql<SqlBool>`action like ${`/${topic}/%`}`));
}

/** Lines of the log whose subject is the number of one of these records. */
export function loggedAbout(table: keyof Tables, theirs: Expression<SqlBool>): Expression<SqlBool> {
  return sql`subject in (select '#' || id from ${sql.table(table)} where ${theirs})`;
}

/**
 * A line of the log stays, with who did what and when. Only the words that named the person go,
 * and the old and new values of `personalFields`.
 */
export async function scrubLog(
  tx: Db,
  theirs: Expression<SqlBool>,
  scrub: Scrub,
  personalFields: string[] = [],
): Promise<void> {
  const clean = (detail: string): string =>
    JSON.stringify(JSON.parse(detail), (key, value) => {
      if (typeof value === 'string') return scrub(value);
      return personalFields.includes(key) ? { from: HIDDEN, to: HIDDEN } : value;
    });
  await scrubColumn(tx, 'systemLog', 'detail', theirs, clean);
}
