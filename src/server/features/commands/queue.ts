import { type SqlBool, sql } from 'kysely';
import { DAY_MS, MINUTE_MS } from '../../../calendar/business-time';
import type { CommandAction, CommandRequest } from '../../../contract/commands/commands';
import type { Change } from '../../kernel/change';
import { amongMany } from '../../platform/db/bulk-rows';
import { updateRows } from '../../platform/db/bulk-writes';
import type { Db, Row } from '../../platform/db/database';

/** Long enough for a pile to reconnect; short enough that no car starts charging long after someone asked. */
const PROMPT_MS = 2 * MINUTE_MS;
/** For what should reach a pile whenever it comes back. */
export const UNTIL_IT_RETURNS_MS = 3650 * DAY_MS;

export type Target = Partial<Pick<Row<'commands'>, 'connector' | 'orderId' | 'tag' | 'driverId'>> & { lifeMs?: number };

/** As much of a change as it takes to queue a command. */
export type Queueing = Pick<Change, 'tx' | 'atMs' | 'wakePile'>;

/** Stores a command for whichever node holds the pile's socket, and wakes the pile once that is committed. */
export function queueCommand(
  { tx, atMs, wakePile }: Queueing,
  { pileId, by }: { pileId: number; by: string },
  { action, ...parameters }: CommandRequest,
  { lifeMs = PROMPT_MS, ...target }: Target = {},
): Promise<Row<'commands'>> {
  wakePile(pileId);
  return tx
    .insertInto('commands')
    .values({
      ...target,
      pileId,
      action,
      parameters: JSON.stringify(parameters),
      status: 'queued',
      createdBy: by,
      createdAtMs: atMs,
      expiresAtMs: atMs + lifeMs,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** For what is done once, such as a start. Asking an offline pile again only gives the waiting command more time. */
export async function queueOnce(
  change: Change,
  pile: Row<'piles'>,
  request: CommandRequest,
  target: Target,
): Promise<Row<'commands'>> {
  const { tx, actor, atMs } = change;
  const queued = tx.selectFrom('commands').selectAll().where('pileId', '=', pile.id).where('status', '=', 'queued');
  const last = pile.linkId === null ? await queued.orderBy('id', 'desc').limit(1).executeTakeFirst() : undefined;
  const gist = (asked: CommandRequest, { connector, orderId }: Target): string =>
    JSON.stringify(Object.entries({ ...asked, connector: connector ?? null, orderId: orderId ?? null }).sort());
  const driverId = actor.kind === 'owner' ? actor.ownerId : null;
  if (!last || last.driverId !== driverId || gist(requestOf(last), last) !== gist(request, target))
    return queueCommand(change, { pileId: pile.id, by: actor.name }, request, { ...target, driverId });
  const renewed = tx
    .updateTable('commands')
    .set({ expiresAtMs: atMs + PROMPT_MS })
    .where('id', '=', last.id);
  return renewed.returningAll().executeTakeFirstOrThrow();
}

export function waitingCommand(db: Db, pileId: number, action: CommandAction): Promise<Row<'commands'> | undefined> {
  const own = db.selectFrom('commands').selectAll().where('pileId', '=', pileId).where('action', '=', action);
  return own.where('status', '=', 'queued').executeTakeFirst();
}

export async function cancelQueued(tx: Db, pileId: number, actions: CommandAction[]): Promise<void> {
  await tx
    .updateTable('commands')
    .set({ status: 'cancelled' })
    .where('pileId', '=', pileId)
    .where('action', 'in', actions)
    .where('status', '=', 'queued')
    .execute();
}

export function requestOf({ action, parameters }: Pick<Row<'commands'>, 'action' | 'parameters'>): CommandRequest {
  return { ...JSON.parse(parameters), action };
}

/** Ties remote starts to the orders that they began. Their tags then start no other. */
export function spendRemoteStarts(tx: Db, starts: { id: number; orderId: number }[]): Promise<void> {
  return updateRows(tx, 'commands', ['id'], ['orderId'], starts);
}

/** Those that have been sent meanwhile stay as they are. */
export async function cancelCommands(tx: Db, ids: number[]): Promise<void> {
  const queued = tx
    .updateTable('commands')
    .where(amongMany(tx, 'id', ids))
    .where('status', '=', 'queued');
  await queued.set({ status: 'cancelled' }).execute();
}

/** A supply's planner writes many limits, which are of no use for long. Returns whether it dropped any. */
export async function dropLimitWrites(tx: Db, beforeMs: number): Promise<boolean> {
  // A literal, so that the partial index applies.
  const ended = sql<SqlBool>`action = 'setLimit' and status || '' not in ('queued', 'sent')`;
  const old = tx.selectFrom('commands').select('id').where(ended).where('createdAtMs', '<', beforeMs).limit(500);
  return (await tx.deleteFrom('commands').where('id', 'in', old).returning('id').execute()).length > 0;
}
