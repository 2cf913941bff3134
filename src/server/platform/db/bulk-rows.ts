import type { Expression, SqlBool } from 'kysely';
import { type RawBuilder, sql } from 'kysely';
import type { Db } from './database';
import { isPostgres } from './postgres';

type Cell = string | number | null;

/**
 * Makes many rows into a table that a statement can select from. They travel as one JSON value, so the statement
 * is the same for any number of them, and costs almost nothing to build.
 */
export function bulkRows(columns: Record<string, 'bigint' | 'text'>): (db: Db, rows: Cell[][]) => RawBuilder<unknown> {
  const cells = Object.entries(columns).map(
    ([name, type], index) => `cast(value ->> ${index} as ${type}) as "${name}"`,
  );
  const select = sql.raw(`select ${cells.join(', ')}`);
  return (db, rows) =>
    isPostgres(db)
      ? sql`(${select} from jsonb_array_elements(${JSON.stringify(rows)}))`
      : sql`(${select} from jsonb_each(${JSON.stringify(rows)}))`;
}

/**
 * A condition on stored rows that are joined to `bulkRows` by their key. It is hidden from PostgreSQL's planner, which
 * without statistics expects one row to pass it, and then compares every stored row with every given one.
 */
export function afterJoining(condition: Expression<unknown>): RawBuilder<SqlBool> {
  return sql`case when ${condition} then true else false end`;
}

/** `among`, for a list of any length: the values travel as one parameter. */
export function amongMany(
  db: Db,
  column: string | Expression<unknown>,
  values: readonly (string | number)[],
): Expression<SqlBool> {
  const tested = typeof column === 'string' ? sql.ref(column) : column;
  return isPostgres(db)
    ? sql`${tested} = any(${values})`
    : sql`${tested} in (select value from json_each(${JSON.stringify(values)}))`;
}

/** Sorts rows that were read for many piles or orders at once back to each. */
export function groupsOf<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}
