import type { Updateable } from 'kysely';
import type { Db, Row, Tables } from '../../../platform/db/database';

export function upkeepOf(db: Db, pileId: number): Promise<Row<'pileUpkeep'> | undefined> {
  return db.selectFrom('pileUpkeep').selectAll().where('pileId', '=', pileId).executeTakeFirst();
}

export async function saveUpkeep(tx: Db, pileId: number, values: Updateable<Tables['pileUpkeep']>): Promise<void> {
  await tx
    .insertInto('pileUpkeep')
    .values({ ...values, pileId })
    .onConflict((conflict) => conflict.column('pileId').doUpdateSet(values))
    .execute();
}
