import type { Change } from '../../kernel/change';
import { effectiveNow, inForceAt } from '../../kernel/dated';
import { amongMany, groupsOf } from '../../platform/db/bulk-rows';
import type { Db, Row } from '../../platform/db/database';

import { otherSpellingsOf } from './card-spellings';

export type CardHolder = Row<'cardHolders'>;
export type HeldCard = CardHolder & { ownerId: number };
type Card = Row<'cards'>;

const DATED_FIELDS = ['tag', 'ownerId', 'carId', 'blockedAtMs', 'validUntil'] as const;

/** Adds a card's issue, edit or deletion to its dated record, by which a charge is judged however late it arrives. */
export async function recordHolder(
  { tx, atMs }: Change,
  before: Card | undefined,
  after: Card | undefined,
): Promise<void> {
  if (DATED_FIELDS.every((field) => before?.[field] === after?.[field])) return;
  const [holders, fromMs] = [tx.insertInto('cardHolders'), effectiveNow(atMs)];
  if (before && before.tag !== after?.tag) await holders.values({ tag: before.tag, fromMs }).execute();
  if (!after) return;
  const { tag, ownerId, carId, blockedAtMs, validUntil } = after;
  await holders.values({ tag, fromMs, ownerId, carId, blockedAtMs, validUntil }).execute();
}

/** By tag, oldest first. */
export async function holdersOfTags(db: Db, tags: string[]): Promise<Map<string, CardHolder[]>> {
  const rows = await db
    .selectFrom('cardHolders')
    .selectAll()
    .where(amongMany(db, 'tag', tags))
    .orderBy('id')
    .execute();
  return groupsOf(rows, ({ tag }) => tag);
}

/** By the tag as it was shown. Only one that is not registered as it is takes a second statement, for its other spellings. */
export async function holdersOfShownTags(db: Db, tags: string[]): Promise<Map<string, CardHolder[]>> {
  const holders = await holdersOfTags(db, tags);
  const strange = tags.filter((tag) => !holders.has(tag));
  const spellings = strange.flatMap(otherSpellingsOf);
  if (!spellings.length) return holders;
  const others = await holdersOfTags(db, spellings);
  for (const tag of strange) {
    const rows = otherSpellingsOf(tag)
      .map((spelling) => others.get(spelling))
      .find(Boolean);
    if (rows) holders.set(tag, rows);
  }
  return holders;
}

/**
 * A card as it stood at an instant, or undefined if nobody held it. Two later edits by the same holder reach back:
 * a last day that was brought forward, which carries its own date, and a car where the card had none.
 */
export function cardAt(holders: CardHolder[], atMs: number): HeldCard | undefined {
  const then = inForceAt(holders, atMs);
  if (!then?.ownerId) return undefined;
  const latest = holders.findLast(({ ownerId }) => ownerId === then.ownerId) ?? then;
  if (latest === then) return then as HeldCard;
  const [validUntil = null] = [then, latest].flatMap((row) => row.validUntil ?? []).sort();
  return { ...(then as HeldCard), validUntil, carId: then.carId ?? latest.carId };
}

/** Takes an owner out of the record. A tag that others held keeps the owner's time, as nobody's. */
export async function eraseHolder(tx: Db, ownerId: number): Promise<void> {
  const tags = await tx
    .updateTable('cardHolders')
    .set({ ownerId: null, carId: null, blockedAtMs: null, validUntil: null })
    .where('ownerId', '=', ownerId)
    .returning('tag')
    .execute();
  const holders = await holdersOfTags(
    tx,
    tags.map(({ tag }) => tag),
  );
  for (const [tag, rows] of holders) {
    if (rows.every((row) => row.ownerId === null)) await tx.deleteFrom('cardHolders').where('tag', '=', tag).execute();
  }
}
