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
