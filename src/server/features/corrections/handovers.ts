import type { Effect } from '../../../contract/corrections/effect';
import type * as api from '../../../contract/corrections/handovers';
import { mayCall } from '../../../contract/kernel/access';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Language, Text } from '../../../contract/kernel/text';
import type * as life from '../../../contract/piles/pile-life';
import { demand } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { namedPile } from '../piles/find';
import { findHandover, redateHandover, undoHandover } from '../piles/mend-handover';
import { retirePile, transferPile } from '../piles/transfer';
import { type Cause, withEffect } from './effect';
import { noteOnTime, notesOnChanges, notesOnRedating, notesOnUndoing, setupOf } from './handover-notes';

/** Runs a change of a pile's holders. Its effect also says what became of the shares, schedule and work orders. */
async function withNotes(
  change: Change,
  cause: Cause,
  work: () => Promise<unknown>,
  more: Text[] = [],
): Promise<Effect> {
  const effect = await withEffect(change, cause, async () => {
    const before = await setupOf(change.tx, cause.pileId);
    await work();
    return [...more, ...notesOnChanges(before, await setupOf(change.tx, cause.pileId))];
  });
  // The right to transfer a pile does not include reading its orders.
  return mayCall(change.actor, 'read:order') ? effect : { ...effect, list: [] };
}

export async function transfer(
  change: Change,
  input: Given<typeof life.transferPile>,
  language: Language,
): Promise<Effect> {
  const { id: pileId } = await namedPile(change.tx, change.actor, 'code', input.code);
  const cause = { kind: 'transfer', pileId, reason: input.reason, shown: input.shown, language } as const;
  return withNotes(change, cause, () => transferPile(change, input), [noteOnTime(input.effectiveAt, change.zone)]);
}

export async function retire(
  change: Change,
  input: Given<typeof life.retirePile>,
  language: Language,
): Promise<Effect> {
  const { id: pileId } = await namedPile(change.tx, change.actor, 'code', input.code);
  const cause = { kind: 'retirement', pileId, reason: input.reason, shown: input.shown, language } as const;
  return withNotes(change, cause, () => retirePile(change, input), [noteOnTime(input.effectiveAt, change.zone)]);
}

export async function redate(
  change: Change,
  { id, effectiveAt, reason, shown }: Given<typeof api.redateHandover>,
  language: Language,
): Promise<Effect> {
  demand(change.actor, 'write:pile');
  const handover = await findHandover(change, id);
  const fromMs = Date.parse(effectiveAt);
  const cause = { kind: 'handoverMended', pileId: handover.pile.id, reason, shown, language } as const;
  const notes = [noteOnTime(effectiveAt, change.zone), ...(await notesOnRedating(change.tx, handover, fromMs))];
  return withNotes(change, cause, () => redateHandover(change, handover, fromMs, reason), notes);
}

export async function undo(
  change: Change,
  { id, reason, shown }: Given<typeof api.undoHandover>,
  language: Language,
): Promise<Effect> {
  demand(change.actor, 'write:pile');
  const handover = await findHandover(change, id);
  const cause = { kind: 'handoverMended', pileId: handover.pile.id, reason, shown, language } as const;
  const notes = await notesOnUndoing(change.tx, handover);
  return withNotes(change, cause, () => undoHandover(change, handover, reason), notes);
}
