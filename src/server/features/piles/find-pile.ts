import type { Db, Row } from '../../platform/db/database';
import { precompiled } from '../../platform/db/precompiled';

const findPile = precompiled((db, { id }: { id: number }) => db.selectFrom('piles').selectAll().where('id', '=', id));

export async function pileOf(db: Db, id: number): Promise<Row<'piles'>> {
  const [pile] = await findPile(db, { id });
  if (!pile) throw new Error(`Pile ${id} has been deleted`);
  return pile;
}
