import { sql } from 'kysely';
import type { Change } from '../../../kernel/change';
import { updateRows } from '../../../platform/db/bulk-writes';
import { bit } from '../../../platform/db/columns';
import type { Db } from '../../../platform/db/database';
import type { WorkLimits } from '../../../protocols/port';
import type { CommandKind } from '../kind';
import { cancelQueued, queueCommand, UNTIL_IT_RETURNS_MS } from '../queue';
import { reviveEarlier } from '../withdrawal';
import { saveUpkeep } from './upkeep';

const UNLIMITED: WorkLimits = { locked: false, powerPercent: 100 };

export const workLimits: CommandKind<'setWorkLimits'> = {
  // Stored at once: a lock holds here whatever the pile does.
  async queue(change, { id: pileId }, request) {
    const { tx, actor } = change;
    await saveUpkeep(tx, pileId, { locked: bit(request.locked), powerPercent: request.powerPercent, limitsPending: 1 });
    await cancelQueued(tx, pileId, ['setWorkLimits']);
    return queueCommand(change, { pileId, by: actor.name }, request, { lifeMs: UNTIL_IT_RETURNS_MS });
  },
  dispatch: ({ pile }, request) => ({
    send: request,
    async storeAnswer(tx, { status }) {
      if (status === 'accepted') await confirmWorkLimits(tx, pile.id, request);
    },
  }),
};

/** Changes nothing if other limits were asked for while these were on their way. */
export async function confirmWorkLimits(tx: Db, pileId: number, { locked, powerPercent }: WorkLimits): Promise<void> {
  await tx
    .updateTable('pileUpkeep')
    .set({ limitsPending: 0 })
    .where('pileId', '=', pileId)
    .where('locked', '=', bit(locked))
    .where('powerPercent', '=', powerPercent)
    .execute();
}

/** Gives the piles of a withdrawn job the limits that they had, or were waiting for, before it. */
export async function restoreWorkLimits(change: Change, pileIds: number[]): Promise<void> {
  const earlier = await reviveEarlier(change, pileIds, ['setWorkLimits'], IS_FOR_THIS_DEVICE);
  const rows = pileIds.map((pileId) => {
    const command = earlier.get(pileId);
    const { locked, powerPercent }: WorkLimits = command ? JSON.parse(command.parameters) : UNLIMITED;
    return {
      pileId,
      locked: bit(locked),
      powerPercent,
      limitsPending: bit(!!command && command.status !== 'accepted'),
    };
  });
  await updateRows(change.tx, 'pileUpkeep', ['pileId'], ['locked', 'powerPercent', 'limitsPending'], rows);
}

/** A swap forgets the old device's limits. */
const IS_FOR_THIS_DEVICE = sql<boolean>`not exists (
  select 1 from "pileSwaps" where "pileSwaps"."pileId" = commands."pileId" and "fromMs" > commands."createdAtMs")`;
