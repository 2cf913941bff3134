import type { Expression, Kysely, SqlBool } from 'kysely';
import { sql } from 'kysely';
import { allOf, anyOf, contains, hasValue } from '../platform/db/conditions';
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

/** A logged change of one field. */
export interface LoggedChange {
  subject: string;
  atMs: number;
  from: unknown;
  to: unknown;
}

/** What the log says of a field, oldest first. It also knows of records that have since been renamed or deleted. */
export async function loggedChanges(db: Db, field: string, lines: Expression<SqlBool>): Promise<LoggedChange[]> {
  const rows = await db
    .selectFrom('systemLog')
    .select(['subject', 'atMs', 'detail'])
    .where(allOf(lines, contains('detail', `"${field}":{`)))
    .orderBy('id')
    .execute();
  return rows.flatMap(({ subject, atMs, detail }) => {
    const change = JSON.parse(detail ?? '{}').changes?.[field];
    return subject && change ? { subject, atMs, ...change } : [];
  });
}

/** The logged changes by which a record came to this owner, or left them. */
export function loggedOwnerChanges(db: Db, topics: string[], ownerId: number): Promise<LoggedChange[]> {
  const mentions = anyOf(contains('detail', `"to":${ownerId}}`), contains('detail', `"from":${ownerId},`));
  return loggedChanges(db, 'ownerId', allOf(loggedUnder(...topics), mentions)).then((changes) =>
    changes.filter(({ from, to }) => from === ownerId || to === ownerId),
  );
}
