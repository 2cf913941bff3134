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

export async function expectedTag(db: Db, pileId: number, pileRef: string): Promise<string | undefined> {
  const own = db.selectFrom('expectedCharges').select('tag').where('pileId', '=', pileId);
  return (await own.where('pileRef', '=', pileRef).executeTakeFirst())?.tag;
}
