import { ALARM_CAUSES } from '../../../contract/alarms/faults';
import { SYSTEM } from '../../kernel/actor';
import type { Core } from '../../kernel/app';
import { among } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { type NewNotice, notifyAll } from '../accounts/notices/notify';
import { type AlarmNews, queueDeliveries } from '../webhooks/deliveries';

const ALARMS_PER_ROUND = 500;
/** More new alarms than this at once, as in a power cut, are told in one notice. */
const MAX_SINGLE_NOTICES = 3;

type Due = Row<'alarms'> & Pick<Row<'piles'>, 'departmentId' | 'clientId'> & { pileCode: string };

function dueAlarms(db: Db, limit: number): Promise<Due[]> {
  return db
    .selectFrom('alarms')
    .innerJoin('piles', 'piles.id', 'alarms.pileId')
    .selectAll('alarms')
    .select(['piles.code as pileCode', 'piles.departmentId', 'piles.clientId'])
    .where('announceAtMs', '<=', Date.now())
    .orderBy('announceAtMs')
    .orderBy('alarms.id')
    .limit(limit)
    .execute();
}

/** Brings notices and webhooks up to date with the alarms. It runs apart, so that no pile waits for it. */
export async function announceAlarms({ db, change }: Core): Promise<void> {
  if (!(await dueAlarms(db, 1)).length) return;
  await change(SYSTEM, async ({ tx }) => {
    const due = await dueAlarms(tx, ALARMS_PER_ROUND);
    await queueDeliveries(tx, due.flatMap(newsOf));
    await notifyOf(tx, due.filter(needsNotice));
    await markAnnounced(tx, due);
  });
}

/** Records that the present state of these alarms is known, so that no notice or webhook tells of it again. */
export async function markAnnounced(tx: Db, alarms: Row<'alarms'>[]): Promise<void> {
  for (const announced of ['raised', 'cleared'] as const) {
    const ids = alarms.filter((alarm) => stateOf(alarm) === announced).map(({ id }) => id);
    await tx
      .updateTable('alarms')
      .set({ announced, announceAtMs: null, isNoticeDue: 0 })
      .where(among('id', ids))
      .execute();
  }
}

/** An incident has one notice for all its alarms. */
function needsNotice({ announced, isNoticeDue, incidentId, snoozedUntilMs }: Due): boolean {
  return snoozedUntilMs === null && (!!isNoticeDue || (announced === null && incidentId === null));
}

function stateOf({ endedAtMs }: Row<'alarms'>): 'raised' | 'cleared' {
  return endedAtMs === null ? 'raised' : 'cleared';
}

function newsOf(due: Due): AlarmNews[] {
  const { id, pileCode, kind, cause, severity, model, detail, count, raisedAtMs, endedAtMs, closedBy } = due;
  const alarm = { id, pileCode, kind, cause, severity, model, detail, count, raisedAtMs, endedAtMs, closedBy };
  const state = stateOf(due);
  // An alarm that cleared before it was announced is announced twice: raised, then cleared.
  const untold = due.announced === null && state === 'cleared' ? (['raised', state] as const) : [state];
  return due.announced === state ? [] : untold.map((each) => ({ event: `alarm.${each}`, alarm }));
}

async function notifyOf(tx: Db, fresh: Due[]): Promise<void> {
  const placeOf = ({ departmentId, clientId }: Due): string => `${departmentId} ${clientId}`;
  for (const [place, { departmentId, clientId }] of new Map(fresh.map((alarm) => [placeOf(alarm), alarm]))) {
    const own = fresh.filter((alarm) => placeOf(alarm) === place);
    const notices = own.length > MAX_SINGLE_NOTICES ? [summaryNotice(own.length)] : own.map(noticeOf);
    for (const notice of notices) await notifyAll(tx, { access: 'read:alarm', departmentId, clientId }, notice);
  }
}

function noticeOf({ id, pileCode, cause, isNoticeDue, relapses }: Due): NewNotice {
  const { name } = ALARM_CAUSES[cause];
  const again = !isNoticeDue
    ? { zh: '', en: '' }
    : relapses
      ? { zh: '（恢复后再次出现）', en: ' (it has come back)' }
      : { zh: '（暂缓已到期，仍未恢复）', en: ' (still open after its snooze)' };
  return {
    text: { zh: `充电桩 ${pileCode}：${name.zh}${again.zh}`, en: `Pile ${pileCode}: ${name.en}${again.en}` },
    link: `/operations/alarms/${id}`,
  };
}

function summaryNotice(count: number): NewNotice {
  return {
    text: { zh: `新增 ${count} 条告警`, en: `${count} new alarms` },
    link: '/operations/alarms?status=unacknowledged',
  };
}
