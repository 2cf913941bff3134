import { type Expression, type SqlBool, sql } from 'kysely';
import type * as z from 'zod';
import { instantAt } from '../../../calendar/business-time';
import { MINUTES_PER_DAY } from '../../../calendar/time-of-day';
import type { Alarm, AlarmStatus, listAlarms } from '../../../contract/alarms/alarms';
import { ALARM_CAUSES } from '../../../contract/alarms/faults';
import type { Language } from '../../../contract/kernel/text';
import type { Actor } from '../../kernel/actor';
import { inScope, userIdOf } from '../../kernel/actor';
import { isoOf } from '../../kernel/lists';
import { allOf, contains, equals, hasValue } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { connectorsIn } from './store';

const alarmStatus = sql<AlarmStatus>`case
  when alarms."closedBy" is not null then 'closed'
  when alarms."endedAtMs" is not null then 'cleared'
  when alarms."acknowledgedAtMs" is not null then 'acknowledged'
  else 'unacknowledged' end`;

export const isOpen = sql<SqlBool>`(alarms."endedAtMs" is null)`;

export type NamedAlarm = Row<'alarms'> &
  Pick<Alarm, 'pileCode' | 'ownerId' | 'ownerName' | 'assigneeName' | 'status'> & { departmentId: number | null };

export function visibleAlarms(db: Db, actor: Actor) {
  return db
    .selectFrom('alarms')
    .innerJoin('piles', 'piles.id', 'alarms.pileId')
    .leftJoin('owners', 'owners.id', 'piles.ownerId')
    .leftJoin('users', 'users.id', 'alarms.assigneeId')
    .selectAll('alarms')
    .select([
      'piles.code as pileCode',
      'piles.ownerId',
      'piles.departmentId',
      'owners.name as ownerName',
      'users.username as assigneeName',
      alarmStatus.as('status'),
    ])
    .where(inScope(actor, 'piles.departmentId'));
}

export function alarmFilters(
  { status, mine, pileCode, from, to, ...input }: z.output<NonNullable<typeof listAlarms.input>>,
  actor: Actor,
  zone: string,
): Expression<SqlBool> {
  return allOf(
    status && hasValue('alarms.endedAtMs', status === 'cleared' || status === 'closed'),
    status && status !== 'open' && sql`${alarmStatus} = ${status}`,
    ...(['kind', 'cause', 'severity', 'assigneeId', 'model', 'pileId'] as const).map((name) =>
      equals(`alarms.${name}`, input[name]),
    ),
    mine && equals('alarms.assigneeId', userIdOf(actor)),
    pileCode && contains('piles.code', pileCode),
    from && sql`alarms."raisedAtMs" >= ${instantAt(from, 0, zone)}`,
    to && sql`alarms."raisedAtMs" < ${instantAt(to, MINUTES_PER_DAY, zone)}`,
  );
}

export function showAlarm(row: NamedAlarm, language: Language): Alarm {
  return {
    ...row,
    title: ALARM_CAUSES[row.cause].name[language],
    connectors: connectorsIn(row),
    raisedAt: isoOf(row.raisedAtMs),
    lastAt: isoOf(row.lastAtMs),
    endedAt: isoOf(row.endedAtMs),
  };
}
