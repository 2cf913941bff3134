import { sql } from 'kysely';
import { bulkRows } from '../../../platform/db/bulk-rows';
import type { Db } from '../../../platform/db/database';

/** Enough for a pile that goes offline just after several starts. */
const KEPT_PER_PILE = 20;

/** Notes whom a charge was allowed for. It opens no order: the pile may never start. */
export async function expectCharge(tx: Db, pileId: number, pileRef: string, tag: string): Promise<void> {
  await tx.insertInto('expectedCharges').values({ pileId, pileRef, tag }).execute();
  const own = tx.selectFrom('expectedCharges').select('id').where('pileId', '=', pileId);
  const newestDropped = own.orderBy('id', 'desc').limit(1).offset(KEPT_PER_PILE);
  await tx.deleteFrom('expectedCharges').where('pileId', '=', pileId).where('id', '<=', newestDropped).execute();
}

const asNames = bulkRows({ pileId: 'bigint', name: 'text' });

/** By pile, whom the charge of this name was allowed for. */
export async function expectedTags(db: Db, names: [pileId: number, name: string][]): Promise<Map<number, string>> {
  if (!names.length) return new Map();
  const { rows } = await sql<{ pileId: number; tag: string }>`
    select asked."pileId", tag from ${asNames(db, names)} as asked cross join "expectedCharges" as expected
    where expected."pileId" = asked."pileId" and "pileRef" = asked.name order by expected.id desc`.execute(db);
  return new Map(rows.map(({ pileId, tag }) => [pileId, tag]));
}
