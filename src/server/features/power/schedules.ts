import type { CommandAction, CommandRequest, CommandStatus } from '../../../contract/commands/commands';
import type { SchedulePlan } from '../../../contract/commands/schedule-plan';
import type { Change } from '../../kernel/change';
import { amongMany } from '../../platform/db/bulk-rows';
import { updateRows } from '../../platform/db/bulk-writes';
import type { Db, Row } from '../../platform/db/database';
import type { CommandOutcome } from '../../protocols/port';
import type { Queueing } from '../commands/queue';
import { cancelQueued, queueCommand, requestOf, UNTIL_IT_RETURNS_MS } from '../commands/queue';
import { reviveEarlier } from '../commands/withdrawal';

type Command = Row<'commands'>;
type Schedule = Row<'schedules'> & { commandStatus: CommandStatus };

export const SCHEDULE_ACTIONS: CommandAction[] = ['setSchedule', 'clearSchedule'];

function schedulesOf(db: Db, pileIds: number[]): Promise<Schedule[]> {
  return db
    .selectFrom('schedules')
    .innerJoin('commands', 'commands.id', 'schedules.commandId')
    .selectAll('schedules')
    .select('commands.status as commandStatus')
    .where(amongMany(db, 'schedules.pileId', pileIds))
    .execute();
}

export async function scheduleOf(db: Db, pileId: number): Promise<Schedule | undefined> {
  return (await schedulesOf(db, [pileId]))[0];
}

/** Replaces any schedule command that still waits, so that an offline pile gets only the latest. */
async function queueInstead(queueing: Queueing, pileId: number, request: CommandRequest, by: string): Promise<Command> {
  await cancelQueued(queueing.tx, pileId, SCHEDULE_ACTIONS);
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
  if (!(await scheduleOf(tx, pileId))) return undefined;
  const command = await queueInstead(change, pileId, { action: 'clearSchedule' }, by);
  await tx
    .updateTable('schedules')
    .set({ status: 'removing', commandId: command.id, updatedBy: by, updatedAtMs: change.atMs })
    .where('pileId', '=', pileId)
    .execute();
  return command;
}

/** Sends these piles' schedules again, as they come out now. Where a pile refused a plan, it gets the one before. */
export async function resendSchedules(queueing: Queueing, pileIds: number[]): Promise<void> {
  for (const schedule of await schedulesOf(queueing.tx, pileIds)) {
    const { pileId, status, plan, heldPlan, updatedBy } = schedule;
    if (schedule.commandStatus === 'queued') continue;
    if (status !== 'rejected' || heldPlan === plan) await resend(queueing, schedule);
    // The schedule keeps pointing at the refused command, so that it goes on showing why.
    else if (heldPlan)
      await queueInstead(queueing, pileId, { action: 'setSchedule', plan: JSON.parse(heldPlan) }, updatedBy);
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

/** What a schedule was before a command that is now withdrawn: what its pile still waits for, else what it holds. */
function asBefore(schedule: Schedule, earlier: Command | undefined): Row<'schedules'> | undefined {
  const { heldPlan } = schedule;
  if (!earlier || earlier.status === 'accepted' || earlier.status === 'rejected') {
    return heldPlan ? { ...schedule, plan: heldPlan, status: 'active' } : undefined;
  }
  const request = requestOf(earlier);
  const restored = {
    ...schedule,
    commandId: earlier.id,
    updatedBy: earlier.createdBy,
    updatedAtMs: earlier.createdAtMs,
  };
  if (request.action !== 'setSchedule') return { ...restored, plan: heldPlan ?? schedule.plan, status: 'removing' };
  const plan = JSON.stringify(request.plan);
  return { ...restored, plan, status: plan === heldPlan ? 'active' : 'pending' };
}

/** Undoes what the withdrawn commands did to these piles' schedules. */
export async function forgetWithdrawn(change: Change, pileIds: number[]): Promise<void> {
  const { tx } = change;
  const earlier = await reviveEarlier(change, pileIds, SCHEDULE_ACTIONS);
  const [kept, dropped]: [Row<'schedules'>[], number[]] = [[], []];
  for (const schedule of await schedulesOf(tx, pileIds)) {
    const before = asBefore(schedule, earlier.get(schedule.pileId));
    if (before) kept.push(before);
    else dropped.push(schedule.pileId);
  }
  await updateRows(tx, 'schedules', ['pileId'], ['plan', 'status', 'commandId', 'updatedBy', 'updatedAtMs'], kept);
  if (dropped.length)
    await tx
      .deleteFrom('schedules')
      .where(amongMany(tx, 'pileId', dropped))
      .execute();
}

/** These piles hold no schedule until they accept one again. What is wanted of them stays. */
export async function noteSchedulesLost(tx: Db, pileIds: number[]): Promise<void> {
  const lost = { heldFingerprint: null, acceptedAtMs: null };
  await tx
    .updateTable('schedules')
    .set(lost)
    .where(amongMany(tx, 'pileId', pileIds))
    .execute();
}

export async function storeSetAnswer(
  tx: Db,
  { id, pileId }: Command,
  { status: answer, hasLostSchedule }: CommandOutcome,
  sent: { plan: SchedulePlan; fingerprint: string },
): Promise<void> {
  const schedule = tx.updateTable('schedules').where('pileId', '=', pileId);
  if (hasLostSchedule) await noteSchedulesLost(tx, [pileId]);
  if (answer === 'unknown') return;
  if (answer === 'accepted') {
    await schedule
      .set({ heldPlan: JSON.stringify(sent.plan), heldFingerprint: sent.fingerprint, acceptedAtMs: Date.now() })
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
