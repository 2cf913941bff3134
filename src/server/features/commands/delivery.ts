import { sql } from 'kysely';
import { canDo } from '../../../contract/commands/commands';
import type { Text } from '../../../contract/kernel/text';
import type { Core } from '../../kernel/app';
import { amongMany } from '../../platform/db/bulk-rows';
import { among } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import type { Commit } from '../../platform/db/group-commit';
import type { CommandOutcome, PileLink } from '../../protocols/port';
import { isLinkedTo } from '../piles/presence';
import { loadTraits } from './device-traits';
import type { CommandKinds, Dispatch } from './kind';
import { kindOf, UNSUPPORTED } from './kind';
import { requestOf } from './queue';

/** Sends a pile its queued commands, one at a time, for as long as `linkNow` gives a link that is ready. */
export async function deliverCommands(
  {
    db,
    commit,
    commitThroughOutages,
    hints,
    zone,
    kinds,
  }: Core & { commitThroughOutages: Commit; kinds: CommandKinds },
  nodeId: number,
  pileId: number,
  linkNow: () => PileLink | undefined,
): Promise<void> {
  const forPile = { piles: () => [pileId] };
  for (let link = linkNow(); link; link = linkNow()) {
    const command = await db
      .selectFrom('commands')
      .selectAll()
      .where('pileId', '=', pileId)
      .where('status', '=', 'queued')
      .where('expiresAtMs', '>', Date.now())
      // A supply's safety does not wait for maintenance.
      .orderBy(sql`case when action = 'setLimit' then 0 else 1 end`)
      .orderBy('id')
      .limit(1)
      .executeTakeFirst();
    if (!command) return;
    // The pile may have moved to another node, leaving a socket here that only looks alive.
    const linked = db.selectFrom('piles').selectAll().where('id', '=', pileId).where(isLinkedTo(nodeId));
    const pile = await linked.executeTakeFirst();
    if (!pile) return;
    const request = requestOf(command);
    const dispatch = await kindOf(kinds, request).dispatch({ db, zone, pile, command }, request);
    if (dispatch.withheld) {
      await commit((tx) => withhold(tx, command.id, dispatch.withheld), forPile);
      hints.publish('command', pile.departmentId);
      continue;
    }
    const traits = await loadTraits(db, pileId);
    if (!(await commit((tx) => claim(tx, command.id, nodeId, dispatch), forPile))) continue;
    hints.publish('command', pile.departmentId);

    // The pile may have been given another protocol while the command waited.
    const outcome: CommandOutcome = canDo(pile, command.action)
      ? await (dispatch.send ? link.send(dispatch.send, traits) : { status: 'accepted' as const })
      : { status: 'rejected', problem: UNSUPPORTED };
    await commitThroughOutages(async (tx) => {
      await storeOutcome(tx, command.id, outcome, dispatch);
      await traits.store(tx);
    }, forPile);
    hints.publish('command', pile.departmentId);
  }
}

async function withhold(tx: Db, id: number, why: Text | undefined): Promise<void> {
  const queued = tx.updateTable('commands').where('id', '=', id).where('status', '=', 'queued');
  await queued.set({ status: 'cancelled', problem: JSON.stringify(why) }).execute();
}

/** Claimed before it is sent: after a crash in between, a command is unknown, never sent twice. */
async function claim(tx: Db, id: number, sentBy: number, { prepare }: Dispatch): Promise<boolean> {
  const claimed = await tx
    .updateTable('commands')
    .set({ status: 'sent', sentBy })
    .where('id', '=', id)
    .where('status', '=', 'queued')
    .returning('id')
    .executeTakeFirst();
  if (claimed) await prepare?.(tx);
  return !!claimed;
}

/** Stores a pile's answer to a command. */
export async function storeOutcome(tx: Db, id: number, outcome: CommandOutcome, dispatch?: Dispatch): Promise<void> {
  const { status, detail = null, problem, result } = outcome;
  const json = (value: unknown): string | null => (value === undefined ? null : JSON.stringify(value));
  await tx
    .updateTable('commands')
    .set({ status, detail, problem: json(problem), result: json(result) })
    .where('id', '=', id)
    .execute();
  await dispatch?.storeAnswer?.(tx, outcome);
}

/** How many commands wait for each of these piles that has any. */
export async function countQueued(db: Db, pileIds: number[]): Promise<Map<number, number>> {
  const rows = await db
    .selectFrom('commands')
    .select(['pileId', sql<number>`count(*)`.as('queued')])
    .where(amongMany(db, 'pileId', pileIds))
    .where('status', '=', 'queued')
    .groupBy('pileId')
    .execute();
  return new Map(rows.map(({ pileId, queued }) => [pileId, queued]));
}

/** The piles on a node that have a command waiting. */
export async function pilesWithCommands(db: Db, nodeId: number): Promise<number[]> {
  const waiting = db.selectFrom('commands').select('pileId').where('status', '=', 'queued');
  const piles = await db
    .selectFrom('piles')
    .select('id')
    .where('id', 'in', waiting)
    .where(isLinkedTo(nodeId))
    .execute();
  return piles.map(({ id }) => id);
}

/** Nobody will hear the answers to what other nodes than these had sent. Returns whether there was any. */
export async function abandonCommandsExcept(tx: Db, nodeIds: number[]): Promise<boolean> {
  const { numUpdatedRows } = await tx
    .updateTable('commands')
    .set({ status: 'unknown' })
    .where('status', '=', 'sent')
    .where((eb) => eb.not(among('sentBy', nodeIds)))
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}
