import { sql } from 'kysely';
import type { Db } from '../../platform/db/database';

/** The database's own tables, the migrator's, and those that triggers work out from others. */
const NOT_DATA = /^(sqlite_|kysely_|\w+_search|orderCounts$)/;

export async function rowCountsOf(db: Db): Promise<Record<string, number>> {
  const counts: Record<string, number> = {};
  for (const { name } of await db.introspection.getTables()) {
    if (NOT_DATA.test(name)) continue;
    const { rows } = await sql<{ count: number }>`select count(*) as count from ${sql.id(name)}`.execute(db);
    counts[name] = rows[0]?.count ?? 0;
  }
  return counts;
}
