import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import { HOUR_MS } from '../../../calendar/business-time';
import type * as api from '../../../contract/alarms/alarms';
import type { AlarmNote } from '../../../contract/alarms/alarms';
import { MAX_ALARMS_AT_ONCE } from '../../../contract/alarms/alarms';
import { ALARM_CAUSES } from '../../../contract/alarms/faults';
import type { Given } from '../../../contract/kernel/endpoint';
import type { Actor } from '../../kernel/actor';
import { maySee, SYSTEM } from '../../kernel/actor';
import type { Core } from '../../kernel/app';
import type { Change } from '../../kernel/change';
import { withoutIdNumbers } from '../../kernel/masking';
import { fieldRefusal, found, Refusal, referred } from '../../kernel/refusal';
import { amongMany } from '../../platform/db/bulk-rows';
import { insertRows } from '../../platform/db/bulk-writes';
import { allOf, among, countOf, hasValue } from '../../platform/db/conditions';
import type { Row } from '../../platform/db/database';
import { type NewNotice, notifyUser } from '../accounts/notices/notify';
import type { StaffMember } from '../accounts/rights';
import { alarmFilters, assigneesFor, type NamedAlarm, visibleAlarms } from './queries';

const MAX_NOTES = 500;

/** Past this many alarms, the system log gets one line for all. */
const MAX_LOGGED_SINGLY = 1000;

type Choice = Given<typeof api.acknowledgeAlarms>;

/** Changes these alarms, and notes on each who did so. */
async function handle(
  { tx, actor, atMs, audit }: Change,
  alarms: NamedAlarm[],
  { kind, typed }: { kind: AlarmNote['kind']; typed?: string | undefined },
  values?: Partial<Row<'alarms'>>,
): Promise<void> {
  if (!alarms.length) return;
  const ids = alarms.map(({ id }) => id);
  if (values)
    await tx
      .updateTable('alarms')
      .set(values)
      .where(amongMany(tx, 'id', ids))
      .execute();
  const text = typed ? withoutIdNumbers(typed) : null;
  await insertRows(
    tx,
    'alarmNotes',
    ids.map((alarmId) => ({ alarmId, kind, text, createdBy: actor.name, atMs })),
  );
  // The words stay out of the system log, which cannot be erased: people put phone numbers in comments.
  if (alarms.length > MAX_LOGGED_SINGLY) return audit({ detail: { alarms: alarms.length } });
  for (const { id: alarmId, pileCode, departmentId } of alarms)
    audit({ subject: pileCode, detail: { alarmId }, departmentIds: [departmentId] });
}

async function chosenAlarms({ tx, actor, zone }: Change, { ids, filter = {} }: Choice): Promise<NamedAlarm[]> {
  const chosen = ids
    ? among('alarms.id', ids)
    : allOf(hasValue('alarms.endedAtMs', false), alarmFilters(filter, { actor, zone }));
  const alarms = await visibleAlarms(tx, actor)
    .where(chosen)
    .orderBy('alarms.id')
    .limit(MAX_ALARMS_AT_ONCE + 1)
    .execute();
  if (ids) return found(alarms.length === new Set(ids).size ? alarms : undefined);
  if (alarms.length <= MAX_ALARMS_AT_ONCE) return alarms;
  throw new Refusal(400, 'limitReached', {
    zh: `一次最多处理 ${MAX_ALARMS_AT_ONCE} 条告警，请缩小范围`,
    en: `At most ${MAX_ALARMS_AT_ONCE} alarms are handled at once: narrow the choice`,
  });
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
export async function acknowledgeAlarms(change: Change, choice: Choice): Promise<void> {
  const alarms = (await chosenAlarms(change, choice)).filter(({ status }) => status === 'unacknowledged');
  await handle(change, alarms, { kind: 'acknowledged' }, { acknowledgedAtMs: change.atMs });
}

export async function assignAlarms(change: Change, input: Given<typeof api.assignAlarms>): Promise<void> {
  const [{ tx, actor }, { assigneeId }] = [change, input];
  const alarms = (await chosenAlarms(change, input)).filter((alarm) => alarm.assigneeId !== assigneeId);
  const assignee = assigneeId === null ? null : await chosenAssignee(change, assigneeId, alarms);
  await handle(change, alarms, { kind: 'assigned', typed: assignee?.username }, { assigneeId });
  const notice = assignmentNotice(actor, alarms);
  const isToThemselves = 'userId' in actor && actor.userId === assigneeId;
  if (notice && assignee && !isToThemselves)
    await notifyUser(tx, assignee.id, 'notice', { ...notice, atMs: change.atMs });
}

export async function closeAlarms(change: Change, input: Given<typeof api.closeAlarms>): Promise<void> {
  const alarms = (await chosenAlarms(change, input)).filter(({ endedAtMs }) => endedAtMs === null);
  const closing = { endedAtMs: change.atMs, closedBy: change.actor.name, announceAtMs: change.atMs };
  await handle(change, alarms, { kind: 'closed', typed: input.reason }, closing);
}

export async function snoozeAlarms(change: Change, input: Given<typeof api.snoozeAlarms>): Promise<void> {
  const open = (await chosenAlarms(change, input)).filter(({ endedAtMs }) => endedAtMs === null);
  if (input.hours) {
    const snoozedUntilMs = change.atMs + input.hours * HOUR_MS;
    return handle(change, open, { kind: 'snoozed', typed: String(input.hours) }, { snoozedUntilMs });
  }
  const snoozed = open.filter(({ snoozedUntilMs }) => snoozedUntilMs !== null);
  await handle(change, snoozed, { kind: 'woken' }, { snoozedUntilMs: null });
}

/** Ends the snoozes whose time is up. An alarm that is still open needs acknowledging anew. */
export async function wakeSnoozedAlarms({ db, change }: Core): Promise<void> {
  const isDue = sql<SqlBool>`"snoozedUntilMs" <= ${Date.now()}`;
  if (!(await db.selectFrom('alarms').select('id').where(isDue).limit(1).executeTakeFirst())) return;
  await change(SYSTEM, async ({ tx, atMs }) => {
    const due = tx.updateTable('alarms').where(isDue);
    await due
      .set({ acknowledgedAtMs: null, isNoticeDue: 1, announceAtMs: atMs })
      .where('endedAtMs', 'is', null)
      .execute();
    await due.set({ snoozedUntilMs: null }).execute();
  });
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
  await handle(change, [alarm], { kind: 'comment', typed: text });
}
