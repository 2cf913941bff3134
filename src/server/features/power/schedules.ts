import { type SqlBool, sql } from 'kysely';
import type { CommandRequest, CommandStatus } from '../../../contract/commands/commands';
import type { SchedulePlan } from '../../../contract/commands/schedule-plan';
import type { Db, Row } from '../../platform/db/database';
import { precompiled } from '../../platform/db/precompiled';
import { queueCommand, UNTIL_IT_RETURNS_MS } from '../commands/queue';

type Command = Row<'commands'>;
type Schedule = Row<'schedules'> & { commandStatus: CommandStatus };

const findSchedule = precompiled((db, { pileId }: { pileId: number }) =>
  db
    .selectFrom('schedules')
    .innerJoin('commands', 'commands.id', 'schedules.commandId')
    .selectAll('schedules')
    .select('commands.status as commandStatus')
    .where('schedules.pileId', '=', pileId),
);

async function scheduleOf(db: Db, pileId: number): Promise<Schedule | undefined> {
  return (await findSchedule(db, { pileId }))[0];
}

/** Only the latest wish is sent: an offline pile does not work through every change that it missed. */
async function queueInstead(tx: Db, pileId: number, request: CommandRequest, by: string): Promise<Command> {
  await tx
    .updateTable('commands')
    .set({ status: 'cancelled' })
    .where('pileId', '=', pileId)
    .where('action', 'in', ['setSchedule', 'clearSchedule'])
    .where('status', '=', 'queued')
    .execute();
  return queueCommand(tx, { pileId, by }, request, { lifeMs: UNTIL_IT_RETURNS_MS });
}

export async function saveSchedule(tx: Db, pileId: number, plan: SchedulePlan, by: string): Promise<Command> {
  const command = await queueInstead(tx, pileId, { action: 'setSchedule', plan }, by);
  const wish = {
    plan: JSON.stringify(plan),
    status: 'pending',
    commandId: command.id,
    updatedBy: by,
    updatedAtMs: Date.now(),
  } as const;
  await tx
    .insertInto('schedules')
    .values({ pileId, ...wish })
    .onConflict((conflict) => conflict.column('pileId').doUpdateSet(wish))
    .execute();
  return command;
}

/** Takes a pile's schedule off it, if it has one: on request, or when the pile changes hands. Wake the pile after. */
export async function dropSchedule(tx: Db, pileId: number, by: string): Promise<Command | undefined> {
  if (!(await scheduleOf(tx, pileId))) return undefined;
  const command = await queueInstead(tx, pileId, { action: 'clearSchedule' }, by);
  await tx
    .updateTable('schedules')
    .set({ status: 'removing', commandId: command.id, updatedBy: by, updatedAtMs: Date.now() })
    .where('pileId', '=', pileId)
    .execute();
  return command;
}

/** Sends a pile's schedule again, as it comes out now. One that the pile refused is left to an operator. */
export async function resendSchedule(tx: Db, pileId: number): Promise<void> {
  const schedule = await scheduleOf(tx, pileId);
  if (schedule && schedule.commandStatus !== 'queued' && schedule.status !== 'rejected') await resend(tx, schedule);
}

/** Setting or clearing a schedule twice does no harm, so one whose answer was lost is simply sent again. */
export async function resendUnanswered(tx: Db, pileId: number): Promise<void> {
  const schedule = await scheduleOf(tx, pileId);
  if (schedule?.commandStatus === 'unknown') await resend(tx, schedule);
}

async function resend(tx: Db, { pileId, plan, status, updatedBy }: Schedule): Promise<void> {
  const request: CommandRequest =
    status === 'removing' ? { action: 'clearSchedule' } : { action: 'setSchedule', plan: JSON.parse(plan) };
  const { id } = await queueInstead(tx, pileId, request, updatedBy);
  await tx.updateTable('schedules').set({ commandId: id }).where('pileId', '=', pileId).execute();
}

/** Gives up wishes whose commands were withdrawn unsent, and goes back to what each pile holds. */
export async function forgetWithdrawn(tx: Db): Promise<void> {
  const withdrawn = sql<SqlBool>`(select status from commands where commands.id = schedules."commandId") = 'cancelled'`;
  await tx.deleteFrom('schedules').where(withdrawn).where('heldPlan', 'is', null).execute();
  await tx.updateTable('schedules').set({ plan: sql`"heldPlan"`, status: 'active' }).where(withdrawn).execute();
}

export async function followSetting(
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

export async function followClearing(tx: Db, { id, pileId }: Command, answer: CommandStatus): Promise<void> {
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
