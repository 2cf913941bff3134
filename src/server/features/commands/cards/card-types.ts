import { amongMany, groupsOf } from '../../../platform/db/bulk-rows';
import type { Db } from '../../../platform/db/database';
import type { TypedTag } from '../../../protocols/port';

/** Nearly every card is of this type, so it is never stored and an ordinary charge writes nothing. */
export const USUAL_CARD_TYPE = 'ISO14443';

/** A card is often shown to a pile before it is registered, so a few unknown tags are kept too. */
const UNKNOWN_TAGS_KEPT = 20;

/** By pile and tag. */
export async function cardTypesOfPiles(db: Db, pileIds: number[]): Promise<Map<number, Map<string, string>>> {
  if (!pileIds.length) return new Map();
  const rows = await db
    .selectFrom('cardTypes')
    .selectAll()
    .where(amongMany(db, 'pileId', pileIds))
    .execute();
  const byPile = [...groupsOf(rows, ({ pileId }) => pileId)];
  return new Map(byPile.map(([pileId, own]) => [pileId, new Map(own.map(({ tag, type }) => [tag, type]))]));
}

export async function storeCardType(tx: Db, pileId: number, { tag, type }: TypedTag): Promise<void> {
  await tx.deleteFrom('cardTypes').where('pileId', '=', pileId).where('tag', '=', tag).execute();
  if (type === USUAL_CARD_TYPE) return;
  await tx.insertInto('cardTypes').values({ pileId, tag, type }).execute();
  const unknown = await tx
    .selectFrom('cardTypes')
    .select('id')
    .where('pileId', '=', pileId)
    .where((eb) => eb.not(eb.exists(eb.selectFrom('cards').select('id').whereRef('cards.tag', '=', 'cardTypes.tag'))))
    .orderBy('id', 'desc')
    .execute();
  const surplus = unknown.slice(UNKNOWN_TAGS_KEPT).map(({ id }) => id);
  if (surplus.length) await tx.deleteFrom('cardTypes').where('id', 'in', surplus).execute();
}
