import { sql } from 'kysely';
import { bulkRows } from '../../platform/db/bulk-rows';
import type { Db, Row } from '../../platform/db/database';

/** Few columns, because a socket holds on to this row for as long as it lives. */
const COLUMNS = ['id', 'code', 'protocol', 'ratedW', 'keyHash', 'offeredKeys'] as const;

const asCodes = bulkRows({ wanted: 'text' });

/** Codes are given, and the result is keyed, in lower case. */
export async function credentialsByCode(
  db: Db,
  codes: string[],
): Promise<Map<string, Pick<Row<'piles'>, (typeof COLUMNS)[number]>>> {
  const asked = codes.map((code) => [code]);
  // One look into the index for each code. Given the list, PostgreSQL may compare every pile with all of it.
  // SQLite uses that index only against another expression, and not against a column.
  const ids = sql<number>`(select (select id from piles where lower(code) = lower(wanted)) from ${asCodes(db, asked)} as asked)`;
  const piles = await db.selectFrom('piles').select(COLUMNS).where('id', 'in', ids).execute();
  return new Map(piles.map((pile) => [pile.code.toLowerCase(), pile]));
}
