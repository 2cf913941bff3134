import type { Updateable } from 'kysely';
import type { Rates } from '../../../../pricing/tariff';
import { inForceAt } from '../../../kernel/dated';
import type { Db, Row, Tables } from '../../../platform/db/database';
import { ratesOf, versionsOf } from '../../tariffs/versions';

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

/** The rates that a charge beginning now would be priced at. */
export async function presentRates(db: Db, pileId: number): Promise<Rates | undefined> {
  const pile = await db.selectFrom('piles').select('tariffId').where('id', '=', pileId).executeTakeFirst();
  const version = pile?.tariffId ? inForceAt(await versionsOf(db, pile.tariffId), Date.now()) : undefined;
  return version && ratesOf(version);
}
