import { amongMany, groupsOf } from '../../../platform/db/bulk-rows';
import type { Db, Row } from '../../../platform/db/database';
import type { OfflineCard } from '../../../protocols/port';
import { cardTypesOfPiles, USUAL_CARD_TYPE } from './card-types';
import { endOfDayMs, groupOf } from './terms';

type Pile = Pick<Row<'piles'>, 'id' | 'ownerId'>;

/** A pile that refuses every start should not be asked about a whole fleet's cards. */
const CARDS_TRIED = 3;

/** By pile. A blocked or expired card is listed too, so that the pile refuses it even if it takes strangers on trust. */
export async function ownerCardsOf(db: Db, zone: string, piles: Pile[]): Promise<Map<number, OfflineCard[]>> {
  const ownerIds = piles.map(({ ownerId }) => ownerId ?? 0);
  const rows = await db
    .selectFrom('cards')
    .selectAll()
    .where(amongMany(db, 'ownerId', ownerIds))
    .orderBy('id')
    .execute();
  const byOwner = groupsOf(rows, ({ ownerId }) => ownerId);
  const types = await cardTypesOfPiles(
    db,
    piles.map(({ id }) => id),
  );

  function listed(pileId: number, { tag, ownerId, blockedAtMs, validUntil }: Row<'cards'>): OfflineCard {
    const validUntilMs = endOfDayMs(validUntil, zone);
    const unblocked = validUntilMs !== null && validUntilMs <= Date.now() ? 'expired' : 'accepted';
    return {
      tag,
      type: types.get(pileId)?.get(tag) ?? USUAL_CARD_TYPE,
      verdict: blockedAtMs === null ? unblocked : 'blocked',
      terms: { validUntilMs, group: groupOf(ownerId) },
    };
  }
  return new Map(
    piles.map(({ id, ownerId }) => [id, byOwner.get(ownerId ?? 0)?.map((card) => listed(id, card)) ?? []]),
  );
}

/** The owner's valid cards that a pile most likely knows: those that last charged on it come first. */
export async function likeliestCards(db: Db, zone: string, pile: Pile): Promise<OfflineCard[]> {
  const cards =
    (await ownerCardsOf(db, zone, [pile])).get(pile.id)?.filter(({ verdict }) => verdict === 'accepted') ?? [];
  if (cards.length < 2) return cards;
  const latest = await db
    .selectFrom('orders')
    .select('tag')
    .where('pileId', '=', pile.id)
    .where('tag', 'is not', null)
    .orderBy('startedAtMs', 'desc')
    .limit(100)
    .execute();
  const recencyOf = (card: OfflineCard): number => {
    const index = latest.findIndex(({ tag }) => tag === card.tag);
    return index < 0 ? latest.length : index;
  };
  return cards.toSorted((a, b) => recencyOf(a) - recencyOf(b)).slice(0, CARDS_TRIED);
}
