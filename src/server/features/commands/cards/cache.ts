import { canDo } from '../../../../contract/commands/commands';
import type { Change } from '../../../kernel/change';
import { pileOf } from '../../piles/find';
import { queueCommand, UNTIL_IT_RETURNS_MS, waitingCommand } from '../queue';

/** Has a pile forget the cards that it remembers as accepted, because one of them has lost its right early. */
export async function forgetCachedCards(change: Change, pileId: number): Promise<void> {
  const pile = await pileOf(change.tx, pileId);
  if (pile.lastSeenAtMs === null || !canDo(pile, 'clearCache')) return;
  if (await waitingCommand(change.tx, pileId, 'clearCache')) return;
  await queueCommand(
    change,
    { pileId, by: change.actor.name },
    { action: 'clearCache' },
    { lifeMs: UNTIL_IT_RETURNS_MS },
  );
}
