import { sql } from 'kysely';
import { type CommandAction, type CommandRequest, canDo } from '../../../contract/commands/commands';
import type { Text } from '../../../contract/kernel/text';
import type { Db, Row } from '../../platform/db/database';
import type { Commit } from '../../platform/db/group-commit';
import { precompiled } from '../../platform/db/precompiled';
import type { CommandOutcome, PileLink } from '../../protocols/port';
import type { ChargingDeps } from '../connections/deps';
import { isLinkedTo } from '../connections/links';
import { clearSchedule, setSchedule } from '../power/command-kinds';
import type { Action, Asking, Dispatch, Objection } from './kind';
import { MAINTENANCE } from './maintenance/kinds';
import { requestOf } from './queue';
import { chargeNow, start, stop } from './start-stop';

const HANDLERS: { [Name in CommandAction]: Action<Name> } = {
  start,
  stop,
  chargeNow,
  setSchedule,
  clearSchedule,
  ...MAINTENANCE,
};

const UNSUPPORTED: Text = { zh: '此桩的协议不支持该操作', en: "This pile's protocol cannot do this" };

function handlerOf({ action }: CommandRequest): Action<CommandAction> {
  return HANDLERS[action] as Action<CommandAction>;
}

/** Queues a command, or says why it makes no sense for this pile. Wake the pile once that is committed. */
export async function requestCommand(asking: Asking, request: CommandRequest): Promise<Row<'commands'> | Objection> {
  return canDo(asking.pile, request.action) ? handlerOf(request).queue(asking, request) : { objection: UNSUPPORTED };
}

const findNext = precompiled((db, { pileId, nowMs }: { pileId: number; nowMs: number }) =>
  db
    .selectFrom('commands')
    .selectAll()
    .where('pileId', '=', pileId)
    .where('status', '=', 'queued')
    .where('expiresAtMs', '>', nowMs)
    .orderBy('id')
    .limit(sql.lit(1)),
);

/** Sends a pile its queued commands, one at a time, for as long as `linkNow` gives a link that is ready. */
export async function deliverCommands(
  { db, commit, insist, hints, zone }: ChargingDeps & { insist: Commit },
  nodeId: number,
  pileId: number,
  linkNow: () => PileLink | undefined,
): Promise<void> {
  for (let link = linkNow(); link; link = linkNow()) {
    // Looking first spares a commit for the many piles that connect with nothing waiting.
    const [command] = await findNext(db, { pileId, nowMs: Date.now() });
    if (!command) return;
    // The pile may have moved to another node, leaving a socket here that only looks alive.
    const linked = db.selectFrom('piles').selectAll().where('id', '=', pileId).where(isLinkedTo(nodeId));
    const pile = await linked.executeTakeFirst();
    if (!pile) return;
    const request = requestOf(command);
    const dispatch = await handlerOf(request).dispatch({ db, zone, pile, command }, request);
    if (!(await commit((tx) => claim(tx, command.id, nodeId, dispatch)))) continue;
    hints.publish('command', pile.departmentId);

    // The pile may have been given another protocol while the command waited.
    const outcome: CommandOutcome = canDo(pile, command.action)
      ? await link.send(dispatch.send)
      : { status: 'rejected', problem: UNSUPPORTED };
    await insist((tx) => storeOutcome(tx, command.id, dispatch, outcome));
    hints.publish('command', pile.departmentId);
  }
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

async function storeOutcome(tx: Db, id: number, { follow }: Dispatch, outcome: CommandOutcome): Promise<void> {
  const { status, detail = null, problem, result } = outcome;
  const json = (value: unknown): string | null => (value === undefined ? null : JSON.stringify(value));
  await tx
    .updateTable('commands')
    .set({ status, detail, problem: json(problem), result: json(result) })
    .where('id', '=', id)
    .execute();
  await follow?.(tx, outcome);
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

export async function expireCommands({ db, commit, hints }: ChargingDeps): Promise<void> {
  const nowMs = Date.now();
  const overdue = db
    .selectFrom('commands')
    .select('id')
    .where('status', '=', 'queued')
    .where('expiresAtMs', '<=', nowMs);
  if (!(await overdue.limit(1).executeTakeFirst())) return;
  await commit((tx) => tx.updateTable('commands').set({ status: 'expired' }).where('id', 'in', overdue).execute());
  hints.publish('command');
}
