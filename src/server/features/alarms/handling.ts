import {
  type AlarmNote,
  acknowledgeAlarms,
  assignAlarms,
  closeAlarms,
  commentOnAlarm,
  listAssignees,
} from '../../../contract/alarms/alarms';
import { ALARM_CAUSES } from '../../../contract/alarms/faults';
import { mayCall } from '../../../contract/kernel/access';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import type { Actor } from '../../kernel/actor';
import { maySee } from '../../kernel/actor';
import type { Change } from '../../kernel/change';
import { withoutIdNumbers } from '../../kernel/masking';
import { fieldRefusal, found, Refusal, referred } from '../../kernel/refusal';
import { among, countOf } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { type NewNotice, notifyUser } from '../accounts/notices/notify';
import { rightsOfUser } from '../accounts/rights';
import { type NamedAlarm, visibleAlarms } from './queries';
import { endAlarm } from './store';

const MAX_NOTES = 500;

interface Handler extends Pick<Actor, 'scope'> {
  id: number;
  username: string;
}

/** What people do about alarms. Alarms that have moved on meanwhile are passed over, so a repeat does nothing. */
export const handlingRoutes: Route[] = [
  handlerRoute(listAssignees, async ({ db }, { actor }) => ({ list: await handlersKnownTo(db, actor) })),

  handlerRoute(acknowledgeAlarms, async (_app, { input, actor, change }) => {
    await change(async (edit) => {
      for (const alarm of await chosenAlarms(edit.tx, actor, input.ids)) {
        if (alarm.status !== 'unacknowledged') continue;
        await edit.tx.updateTable('alarms').set({ acknowledgedAtMs: Date.now() }).where('id', '=', alarm.id).execute();
        await addNote(edit, actor, alarm, 'acknowledged');
      }
    });
    return null;
  }),

  handlerRoute(
    assignAlarms,
    async (_app, { input: { ids, assigneeId }, actor, change }) => {
      await change(async (edit) => {
        const { tx } = edit;
        const alarms = (await chosenAlarms(tx, actor, ids)).filter((alarm) => alarm.assigneeId !== assigneeId);
        const assignee = assigneeId === null ? null : await assigneeFor(tx, actor, assigneeId, alarms);
        for (const alarm of alarms) {
          await tx.updateTable('alarms').set({ assigneeId }).where('id', '=', alarm.id).execute();
          await addNote(edit, actor, alarm, 'assigned', assignee?.username);
        }
        const notice = assignmentNotice(actor, alarms);
        if (notice && assignee && assignee.id !== actor.userId) await notifyUser(tx, assignee.id, 'notice', notice);
      });
      return null;
    },
    { touches: ['notice'] },
  ),

  handlerRoute(closeAlarms, async (_app, { input, actor, change }) => {
    await change(async (edit) => {
      for (const alarm of await chosenAlarms(edit.tx, actor, input.ids)) {
        if (alarm.endedAtMs !== null) continue;
        await endAlarm(edit.tx, alarm, Date.now(), actor.name);
        await addNote(edit, actor, alarm, 'closed', input.reason);
      }
    });
    return null;
  }),

  handlerRoute(commentOnAlarm, async (_app, { input, actor, change }) => {
    await change(async (edit) => {
      const own = visibleAlarms(edit.tx, actor).where('alarms.id', '=', input.id);
      const alarm = found(
        await own.select(countOf('alarmNotes', 'alarmId', 'alarms.id').as('notes')).executeTakeFirst(),
      );
      if (alarm.notes >= MAX_NOTES) {
        throw new Refusal(409, 'limitReached', {
          zh: `一条告警最多 ${MAX_NOTES} 条记录`,
          en: `An alarm takes at most ${MAX_NOTES} notes`,
        });
      }
      await addNote(edit, actor, alarm, 'comment', input.text);
    });
    return null;
  }),
];

async function chosenAlarms(tx: Db, actor: Actor, ids: number[]): Promise<NamedAlarm[]> {
  const alarms = await visibleAlarms(tx, actor).where(among('alarms.id', ids)).orderBy('alarms.id').execute();
  return found(alarms.length === new Set(ids).size ? alarms : undefined);
}

async function addNote(
  { tx, audit }: Change,
  { name: createdBy }: Actor,
  { id: alarmId, pileCode, departmentId }: NamedAlarm,
  kind: AlarmNote['kind'],
  typed?: string,
): Promise<void> {
  const text = typed && withoutIdNumbers(typed);
  await tx.insertInto('alarmNotes').values({ alarmId, kind, text, createdBy, atMs: Date.now() }).execute();
  // The words stay out of the system log, which cannot be erased: people put phone numbers in comments.
  audit({ subject: pileCode, detail: { alarmId }, departmentIds: [departmentId] });
}

/** The accounts that may handle alarms, of those whose work overlaps the caller's. */
async function handlersKnownTo(db: Db, actor: Actor): Promise<Handler[]> {
  const users = await db
    .selectFrom('users')
    .select(['id', 'username', 'departmentId'])
    .where('disabled', '=', 0)
    .where('id', 'in', db.selectFrom('userRoles').select('userId'))
    .orderBy('username')
    .execute();
  const handlers: Handler[] = [];
  for (const { id, username, departmentId } of users) {
    const rights = await rightsOfUser(db, { userId: id, departmentId });
    const overlaps = rights.scope === 'everything' || rights.scope.some((each) => maySee(actor, each));
    const mayHandle = mayCall(rights, 'read:alarm') && mayCall(rights, 'write:alarm');
    if (overlaps && mayHandle) handlers.push({ id, username, scope: rights.scope });
  }
  return handlers;
}

async function assigneeFor(tx: Db, actor: Actor, id: number, alarms: NamedAlarm[]): Promise<Handler> {
  const assignee = referred(
    'assigneeId',
    (await handlersKnownTo(tx, actor)).find((handler) => handler.id === id),
  );
  const unseen = alarms.find(({ departmentId }) => !maySee(assignee, departmentId));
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
