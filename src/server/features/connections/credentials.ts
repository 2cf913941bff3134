import { sql } from 'kysely';
import { amongMany } from '../../platform/db/bulk-rows';
import type { Db, Row } from '../../platform/db/database';

/** Few columns, because a socket holds on to this row for as long as it lives. */
const COLUMNS = ['id', 'code', 'protocol', 'ratedW', 'keyHash', 'offeredKeys'] as const;

/** Codes are given, and the result is keyed, in lower case. */
export async function credentialsByCode(
  db: Db,
  codes: string[],
): Promise<Map<string, Pick<Row<'piles'>, (typeof COLUMNS)[number]>>> {
  const piles = await db
    .selectFrom('piles')
    .select(COLUMNS)
    .where(amongMany(db, sql`lower(code)`, codes))
    .execute();
  return new Map(piles.map((pile) => [pile.code.toLowerCase(), pile]));
}
