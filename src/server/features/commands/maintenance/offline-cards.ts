import { createHash } from 'node:crypto';
import { setTimeout as rest } from 'node:timers/promises';
import { SYSTEM } from '../../../kernel/actor';
import type { Core } from '../../../kernel/app';
import type { Change } from '../../../kernel/change';
import type { Row } from '../../../platform/db/database';
import type { OfflineCard } from '../../../protocols/port';
import { ownerCardsOf } from '../cards/owner-cards';
import type { Dispatch, Sending } from '../kind';
import { queueCommand, UNTIL_IT_RETURNS_MS, waitingCommand } from '../queue';
import { saveUpkeep } from './upkeep';

const PILES_AT_ONCE = 200;
const REST_MS = 20;

function fingerprintOf(cards: OfflineCard[] = []): string {
  return createHash('sha256').update(JSON.stringify(cards)).digest('base64url').slice(0, 22);
}

/** The cards are read only when the command is sent, so no second command is queued while one waits. */
export async function queueCards(change: Change, pileId: number): Promise<Row<'commands'>> {
  const { tx, actor } = change;
  return (
    (await waitingCommand(tx, pileId, 'sendCards')) ??
    queueCommand(change, { pileId, by: actor.name }, { action: 'sendCards' }, { lifeMs: UNTIL_IT_RETURNS_MS })
  );
}

export async function cardSending({ db, zone, pile }: Sending): Promise<Dispatch> {
  const cards = (await ownerCardsOf(db, zone, [pile])).get(pile.id) ?? [];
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

/** Sends a pile's cards again once they have changed: a card, its type or its validity, or the pile's owner. */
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
    const cards = await ownerCardsOf(db, zone, piles);
    const outdated = piles.filter((pile) => fingerprintOf(cards.get(pile.id)) !== pile.cardsFingerprint);
    await Promise.all(outdated.map(({ id }) => change(SYSTEM, (edit) => queueCards(edit, id))));
    afterId = piles.at(-1)?.id ?? afterId;
    if (piles.length < PILES_AT_ONCE) return;
  }
}
