import { createHash } from 'node:crypto';
import { setTimeout as rest } from 'node:timers/promises';
import { instantAt } from '../../../../calendar/business-time';
import { MINUTES_PER_DAY } from '../../../../calendar/time-of-day';
import { SYSTEM } from '../../../kernel/actor';
import type { Core } from '../../../kernel/app';
import type { Change } from '../../../kernel/change';
import type { Db, Row } from '../../../platform/db/database';
import type { OfflineCard } from '../../../protocols/port';
import type { Dispatch, Sending } from '../kind';
import { queueCommand, UNTIL_IT_RETURNS_MS } from '../queue';
import { saveUpkeep } from './upkeep';

const PILES_AT_ONCE = 200;
const REST_MS = 20;
/** A blocked card is listed too, so that the pile refuses it even if it takes strangers on trust. */
async function cardsOf(db: Db, zone: string, ownerIds: (number | null)[]): Promise<Map<number | null, OfflineCard[]>> {
  const ids = ownerIds.map((id) => id ?? 0);
  const cards = new Map<number | null, OfflineCard[]>();
  for (const card of await db.selectFrom('cards').selectAll().where('ownerId', 'in', ids).orderBy('id').execute()) {
    const validUntilMs = card.validUntil === null ? null : instantAt(card.validUntil, MINUTES_PER_DAY, zone);
    const listed = { tag: card.tag, isBlocked: card.blockedAtMs !== null, validUntilMs };
    cards.set(card.ownerId, [...(cards.get(card.ownerId) ?? []), listed]);
  }
  return cards;
}

function fingerprintOf(cards: OfflineCard[] = []): string {
  return createHash('sha256').update(JSON.stringify(cards)).digest('base64url').slice(0, 22);
}

/** The cards are read only when the command is sent, so no second command is queued while one waits. */
export async function queueCards(change: Change, pileId: number): Promise<Row<'commands'>> {
  const { tx, actor } = change;
  const own = tx.selectFrom('commands').selectAll().where('pileId', '=', pileId).where('action', '=', 'sendCards');
  const waiting = await own.where('status', '=', 'queued').executeTakeFirst();
  return (
    waiting ??
    queueCommand(change, { pileId, by: actor.name }, { action: 'sendCards' }, { lifeMs: UNTIL_IT_RETURNS_MS })
  );
}

export async function cardSending({ db, zone, pile }: Sending): Promise<Dispatch> {
  const cards = (await cardsOf(db, zone, [pile.ownerId])).get(pile.ownerId) ?? [];
  return {
    send: { action: 'sendCards', cards },
    async storeAnswer(tx, { status, result }) {
      // An unanswered list is sent again at the next review. A refused one waits until the cards change.
      if (status === 'unknown') return;
      const held = status === 'accepted' && { cardCount: Number(result), cardsAcceptedAtMs: Date.now() };
      await saveUpkeep(tx, pile.id, { cardsFingerprint: fingerprintOf(cards), ...held });
    },
  };
}

/** Sends a pile's cards again once they have changed: one was added, blocked or removed, or the pile changed hands. */
export async function reviewCards({ db, change, zone }: Core): Promise<void> {
  for (let afterId = 0; ; await rest(REST_MS)) {
    const piles = await db
      .selectFrom('pileUpkeep')
      .innerJoin('piles', 'piles.id', 'pileUpkeep.pileId')
      .select(['piles.id', 'ownerId', 'cardsFingerprint'])
      .where('cardsAcceptedAtMs', 'is not', null)
      .where('pileId', '>', afterId)
      .orderBy('pileId')
      .limit(PILES_AT_ONCE)
      .execute();
    if (!piles.length) return;
    const cards = await cardsOf(
      db,
      zone,
      piles.map(({ ownerId }) => ownerId),
    );
    const outdated = piles.filter((pile) => fingerprintOf(cards.get(pile.ownerId)) !== pile.cardsFingerprint);
    await Promise.all(outdated.map(({ id }) => change(SYSTEM, (edit) => queueCards(edit, id))));
    afterId = piles.at(-1)?.id ?? afterId;
    if (piles.length < PILES_AT_ONCE) return;
  }
}
