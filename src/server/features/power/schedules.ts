import { type SqlBool, sql } from 'kysely';
import type { CommandRequest, CommandStatus } from '../../../contract/commands/commands';
import type { SchedulePlan } from '../../../contract/commands/schedule-plan';
import type { Change } from '../../kernel/change';
import { amongMany } from '../../platform/db/bulk-rows';
import type { Db, Row } from '../../platform/db/database';
import type { Queueing } from '../commands/queue';
import { cancelQueued, queueCommand, UNTIL_IT_RETURNS_MS } from '../commands/queue';

type Command = Row<'commands'>;
type Schedule = Row<'schedules'> & { commandStatus: CommandStatus };

function schedulesOf(db: Db, pileIds: number[]): Promise<Schedule[]> {
  return db
    .selectFrom('schedules')
    .innerJoin('commands', 'commands.id', 'schedules.commandId')
    .selectAll('schedules')
    .select('commands.status as commandStatus')
    .where(amongMany(db, 'schedules.pileId', pileIds))
    .execute();
}

/** Replaces any schedule command that still waits, so that an offline pile gets only the latest. */
async function queueInstead(queueing: Queueing, pileId: number, request: CommandRequest, by: string): Promise<Command> {
  await cancelQueued(queueing.tx, pileId, ['setSchedule', 'clearSchedule']);
  return queueCommand(queueing, { pileId, by }, request, { lifeMs: UNTIL_IT_RETURNS_MS });
}

export async function saveSchedule(change: Change, pileId: number, plan: SchedulePlan): Promise<Command> {
  const [tx, by] = [change.tx, change.actor.name];
  const command = await queueInstead(change, pileId, { action: 'setSchedule', plan }, by);
  const wanted = {
    plan: JSON.stringify(plan),
    status: 'pending',
    commandId: command.id,
    updatedBy: by,
    updatedAtMs: change.atMs,
  } as const;
  await tx
    .insertInto('schedules')
    .values({ pileId, ...wanted })
    .onConflict((conflict) => conflict.column('pileId').doUpdateSet(wanted))
    .execute();
  return command;
}

/** Takes a pile's schedule off it, if it has one: on request, or when the pile changes hands.  */
export async function dropSchedule(change: Change, pileId: number): Promise<Command | undefined> {
  const [tx, by] = [change.tx, change.actor.name];
  if (!(await schedulesOf(tx, [pileId])).length) return undefined;
  const command = await queueInstead(change, pileId, { action: 'clearSchedule' }, by);
  await tx
    .updateTable('schedules')
    .set({ status: 'removing', commandId: command.id, updatedBy: by, updatedAtMs: change.atMs })
    .where('pileId', '=', pileId)
    .execute();
  return command;
}

/** Sends these piles' schedules again, as they come out now. One that its pile refused is left to an operator. */
export async function resendSchedules(queueing: Queueing, pileIds: number[]): Promise<void> {
  for (const schedule of await schedulesOf(queueing.tx, pileIds)) {
    if (schedule.commandStatus !== 'queued' && schedule.status !== 'rejected') await resend(queueing, schedule);
  }
}

export function resendSchedule(queueing: Queueing, pileId: number): Promise<void> {
  return resendSchedules(queueing, [pileId]);
}

/** Setting or clearing a schedule twice does no harm, so one whose answer was lost is simply sent again. */
export async function resendUnanswered(queueing: Queueing, pileIds: number[]): Promise<void> {
  for (const schedule of await schedulesOf(queueing.tx, pileIds)) {
    if (schedule.commandStatus === 'unknown') await resend(queueing, schedule);
  }
}

async function resend(queueing: Queueing, { pileId, plan, status, updatedBy }: Schedule): Promise<void> {
  const request: CommandRequest =
    status === 'removing' ? { action: 'clearSchedule' } : { action: 'setSchedule', plan: JSON.parse(plan) };
  const { id } = await queueInstead(queueing, pileId, request, updatedBy);
  await queueing.tx.updateTable('schedules').set({ commandId: id }).where('pileId', '=', pileId).execute();
}

/** Where a schedule's command was withdrawn unsent, goes back to the plan that its pile holds, or to none. */
export async function forgetWithdrawn(tx: Db): Promise<void> {
  const withdrawn = sql<SqlBool>`(select status from commands where commands.id = schedules."commandId") = 'cancelled'`;
  await tx.deleteFrom('schedules').where(withdrawn).where('heldPlan', 'is', null).execute();
  await tx.updateTable('schedules').set({ plan: sql`"heldPlan"`, status: 'active' }).where(withdrawn).execute();
}

export async function storeSetAnswer(
  tx: Db,
  { id, pileId }: Command,
  answer: CommandStatus,
  held: { plan: SchedulePlan; fingerprint: string },
): Promise<void> {
  if (answer === 'unknown') return;
  const schedule = tx.updateTable('schedules').where('pileId', '=', pileId);
  if (answer === 'accepted') {
    await schedule
      .set({ heldPlan: JSON.stringify(held.plan), heldFingerprint: held.fingerprint, acceptedAtMs: Date.now() })
      .execute();
  }
  // Someone may have asked for another plan while this one was on its way.
  await schedule
    .set({ status: answer === 'accepted' ? 'active' : 'rejected' })
    .where('commandId', '=', id)
    .execute();
}

export async function storeClearAnswer(tx: Db, { id, pileId }: Command, answer: CommandStatus): Promise<void> {
  if (answer === 'unknown') return;
  if (answer === 'accepted') {
    const nothingHeld = { heldPlan: null, heldFingerprint: null, acceptedAtMs: null };
    await tx.updateTable('schedules').set(nothingHeld).where('pileId', '=', pileId).execute();
  }
  // A pile that never took a schedule may refuse to clear one, and still has none.
  await tx
    .deleteFrom('schedules')
    .where('pileId', '=', pileId)
    .where('commandId', '=', id)
    .where('heldPlan', 'is', null)
    .execute();
}
