import { type Expression, type RawBuilder, type SqlBool, sql } from 'kysely';

/** Case-insensitive "contains", in which `%` and `_` are ordinary characters. */
export function contains(column: string, text: string): Expression<SqlBool> {
  const pattern = `%${text.replace(/[\\%_]/g, '\\$&')}%`;
  return sql<SqlBool>`lower(${sql.ref(column)}) like lower(${pattern}) escape '\\'`;
}

/** Case-insensitive equality, in the form that the unique indexes on codes and names serve. */
export function sameText(column: string, text: string): Expression<SqlBool> {
  return sql<SqlBool>`lower(${sql.ref(column)}) = lower(${text})`;
}

/** `in (…)`, which is false for an empty list instead of a syntax error. */
export function among(column: string, values: readonly (string | number)[]): Expression<SqlBool> {
  return values.length ? sql<SqlBool>`${sql.ref(column)} in (${sql.join(values)})` : sql<SqlBool>`1 = 0`;
}

/** Joins the conditions of a list's filters, skipping those that were not given. */
export function allOf(...conditions: (Expression<SqlBool> | false | undefined | '' | 0)[]): Expression<SqlBool> {
  const given = conditions.filter((condition) => !!condition);
  return given.length ? sql<SqlBool>`(${sql.join(given, sql` and `)})` : sql<SqlBool>`1 = 1`;
}

/** A filter on an exact value, which is skipped when no value was given. */
export function equals(column: string, value: string | number | undefined): Expression<SqlBool> | undefined {
  return value === undefined ? undefined : sql<SqlBool>`${sql.ref(column)} = ${value}`;
}

/** A yes-or-no filter on whether a column has a value, which is skipped when it was not asked. */
export function hasValue(column: string, wanted: boolean | undefined): Expression<SqlBool> | undefined {
  return wanted === undefined ? undefined : sql<SqlBool>`${sql.ref(column)} ${wanted ? sql`is not` : sql`is`} null`;
}

/** False when there are no conditions. */
export function anyOf(...conditions: Expression<SqlBool>[]): Expression<SqlBool> {
  return conditions.length ? sql<SqlBool>`(${sql.join(conditions, sql` or `)})` : sql<SqlBool>`1 = 0`;
}

/** How many rows of `table` point at the row in hand. */
export function countOf(
  table: string,
  column: string,
  idColumn: string,
  only?: Expression<unknown>,
): RawBuilder<number> {
  const refers = sql`${sql.ref(`counted.${column}`)} = ${sql.ref(idColumn)}`;
  return sql<number>`(select count(*) from ${sql.table(table)} as counted where ${only ? sql`${refers} and ${only}` : refers})`;
}

export function countWhere(condition: Expression<unknown>): RawBuilder<number> {
  return sql`count(*) filter (where ${condition})`;
}
