import type * as api from '../../../contract/alarms/alarms';
import type { AlarmNote } from '../../../contract/alarms/alarms';
import { ALARM_CAUSES } from '../../../contract/alarms/faults';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Actor } from '../../kernel/actor';
import { maySee } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { withoutIdNumbers } from '../../kernel/masking';
import { fieldRefusal, found, Refusal, referred } from '../../kernel/refusal';
import { among, countOf } from '../../platform/db/conditions';
import { type NewNotice, notifyUser } from '../accounts/notices/notify';
import type { StaffMember } from '../accounts/rights';
import { assigneesFor, type NamedAlarm, visibleAlarms } from './queries';
import { endAlarm } from './store';

const MAX_NOTES = 500;

async function addNote(
  { tx, actor, atMs, audit }: Change,
  { id: alarmId, pileCode, departmentId }: NamedAlarm,
  kind: AlarmNote['kind'],
  typed?: string,
): Promise<void> {
  const text = typed && withoutIdNumbers(typed);
  await tx.insertInto('alarmNotes').values({ alarmId, kind, text, createdBy: actor.name, atMs }).execute();
  // The words stay out of the system log, which cannot be erased: people put phone numbers in comments.
  audit({ subject: pileCode, detail: { alarmId }, departmentIds: [departmentId] });
}

async function chosenAlarms({ tx, actor }: Change, ids: number[]): Promise<NamedAlarm[]> {
  const alarms = await visibleAlarms(tx, actor).where(among('alarms.id', ids)).orderBy('alarms.id').execute();
  return found(alarms.length === new Set(ids).size ? alarms : undefined);
}

async function chosenAssignee({ tx, actor }: Change, id: number, alarms: NamedAlarm[]): Promise<StaffMember> {
  const assignee = referred(
    'assigneeId',
    (await assigneesFor(tx, actor)).find((each) => each.id === id),
  );
  const unseen = alarms.find(({ departmentId, clientId }) => !maySee(assignee.rights, departmentId, clientId));
  if (!unseen) return assignee;
  throw fieldRefusal('assigneeId', 'assigneeOutOfScope', {
    zh: `${assignee.username} 看不到充电桩 ${unseen.pileCode} 所属的部门`,
    en: `${assignee.username} cannot see the department of pile ${unseen.pileCode}`,
  });
}

function assignmentNotice({ name: username }: Actor, [first, ...others]: NamedAlarm[]): NewNotice | undefined {
  if (!first) return undefined;
  if (others.length) {
    const count = others.length + 1;
    return {
      text: { zh: `${username} 把 ${count} 条告警指派给了你`, en: `${username} assigned ${count} alarms to you` },
      link: '/operations/alarms?status=open&mine=true',
    };
  }
  const { name } = ALARM_CAUSES[first.cause];
  return {
    text: {
      zh: `${username} 指派给你：${first.pileCode} ${name.zh}`,
      en: `${username} assigned to you: ${first.pileCode}, ${name.en}`,
    },
    link: `/operations/alarms/${first.id}`,
  };
}

/** Like assigning and closing, it passes over alarms that have moved on meanwhile, so a repeat does nothing. */
export async function acknowledgeAlarms(change: Change, ids: number[]): Promise<void> {
  for (const alarm of await chosenAlarms(change, ids)) {
    if (alarm.status !== 'unacknowledged') continue;
    await change.tx.updateTable('alarms').set({ acknowledgedAtMs: change.atMs }).where('id', '=', alarm.id).execute();
    await addNote(change, alarm, 'acknowledged');
  }
}

export async function assignAlarms(change: Change, { ids, assigneeId }: Given<typeof api.assignAlarms>): Promise<void> {
  const { tx, actor } = change;
  const alarms = (await chosenAlarms(change, ids)).filter((alarm) => alarm.assigneeId !== assigneeId);
  const assignee = assigneeId === null ? null : await chosenAssignee(change, assigneeId, alarms);
  for (const alarm of alarms) {
    await tx.updateTable('alarms').set({ assigneeId }).where('id', '=', alarm.id).execute();
    await addNote(change, alarm, 'assigned', assignee?.username);
  }
  const notice = assignmentNotice(actor, alarms);
  const isToThemselves = 'userId' in actor && actor.userId === assigneeId;
  if (notice && assignee && !isToThemselves)
    await notifyUser(tx, assignee.id, 'notice', { ...notice, atMs: change.atMs });
}

export async function closeAlarms(change: Change, { ids, reason }: Given<typeof api.closeAlarms>): Promise<void> {
  for (const alarm of await chosenAlarms(change, ids)) {
    if (alarm.endedAtMs !== null) continue;
    await endAlarm(change.tx, alarm, change.atMs, change.actor.name);
    await addNote(change, alarm, 'closed', reason);
  }
}

export async function commentOnAlarm(change: Change, { id, text }: Given<typeof api.commentOnAlarm>): Promise<void> {
  const counted = visibleAlarms(change.tx, change.actor).select(
    countOf('alarmNotes', 'alarmId', 'alarms.id').as('notes'),
  );
  const alarm = found(await counted.where('alarms.id', '=', id).executeTakeFirst());
  if (alarm.notes >= MAX_NOTES) {
    throw new Refusal(409, 'limitReached', {
      zh: `一条告警最多 ${MAX_NOTES} 条记录`,
      en: `An alarm takes at most ${MAX_NOTES} notes`,
    });
  }
  await addNote(change, alarm, 'comment', text);
}
