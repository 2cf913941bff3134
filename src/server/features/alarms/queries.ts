import { type Expression, type SqlBool, sql } from 'kysely';
import type * as api from '../../../contract/alarms/alarms';
import type { Alarm, AlarmFilter, AlarmStatus } from '../../../contract/alarms/alarms';
import { ALARM_CAUSES } from '../../../contract/alarms/faults';
import { mayCall } from '../../../contract/kernel/access';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { Language } from '../../../contract/kernel/text';
import type { Actor } from '../../kernel/actor';
import { inScope, userIdOf } from '../../kernel/actor';
import { withinDays } from '../../kernel/dated';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import type { View } from '../../kernel/view';
import { mayRead, placeFilters } from '../../kernel/visibility';
import { allOf, contains, countWhere, equals, hasValue } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import type { StaffMember } from '../accounts/rights';
import { staffWithRights } from '../accounts/rights';
import { causeInIncident } from './incidents/words';
import { connectorsIn } from './store';

const alarmStatus = sql<AlarmStatus>`case
  when alarms."closedBy" is not null then 'closed'
  when alarms."endedAtMs" is not null then 'cleared'
  when alarms."acknowledgedAtMs" is not null then 'acknowledged'
  else 'unacknowledged' end`;

const isOpen = sql<SqlBool>`(alarms."endedAtMs" is null)`;

export type NamedAlarm = Row<'alarms'> &
  Pick<Alarm, 'pileCode' | 'ownerId' | 'ownerName' | 'assigneeName' | 'status'> &
  Pick<Row<'piles'>, 'departmentId' | 'clientId'>;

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
      'piles.clientId',
      'owners.name as ownerName',
      'users.username as assigneeName',
      alarmStatus.as('status'),
    ])
    .where(mayRead.piles(actor));
}

const isSnoozed = sql<SqlBool>`(${isOpen} and alarms."snoozedUntilMs" is not null)`;
const isInIncident = sql<SqlBool>`(coalesce(alarms."incidentId", 0) in (select id from incidents where "endedAtMs" is null))`;

export function alarmFilters(
  { status, mine, pileCode, snoozed, inIncident, ...input }: AlarmFilter,
  { actor, zone }: Pick<View, 'actor' | 'zone'>,
): Expression<SqlBool> {
  return allOf(
    status && hasValue('alarms.endedAtMs', status === 'cleared' || status === 'closed'),
    status && status !== 'open' && sql`${alarmStatus} = ${status}`,
    ...(['kind', 'cause', 'severity', 'assigneeId', 'model', 'pileId', 'incidentId'] as const).map((name) =>
      equals(`alarms.${name}`, input[name]),
    ),
    placeFilters('piles', input),
    equals('piles.ownerId', input.ownerId),
    snoozed !== undefined && sql`${isSnoozed} = ${sql.lit(snoozed)}`,
    inIncident !== undefined && sql`${isInIncident} = ${sql.lit(inIncident)}`,
    mine && equals('alarms.assigneeId', userIdOf(actor)),
    pileCode && contains('piles.code', pileCode),
    withinDays('alarms.raisedAtMs', input, zone),
  );
}

function showAlarm(row: NamedAlarm, language: Language): Alarm {
  return {
    ...row,
    title: (row.incidentId ? causeInIncident(row.cause) : ALARM_CAUSES[row.cause].name)[language],
    connectors: connectorsIn(row),
    raisedAt: isoOf(row.raisedAtMs),
    lastAt: isoOf(row.lastAtMs),
    endedAt: isoOf(row.endedAtMs),
    snoozedUntil: row.endedAtMs === null ? isoOf(row.snoozedUntilMs) : null,
  };
}

export function listAlarms(
  { db, actor, zone, language }: View,
  input: Given<typeof api.listAlarms>,
): Promise<Page<Alarm>> {
  return paginate(visibleAlarms(db, actor).where(alarmFilters(input, { actor, zone })), input, {
    sorting: { raisedAt: 'raisedAtMs', lastAt: 'lastAtMs', count: 'alarms.count', severity: 'severity' },
    newestFirst: [isOpen, 'raisedAtMs', 'alarms.id'],
    show: (row) => showAlarm(row, language),
  });
}

export async function getAlarm({ db, actor, language }: View, id: number): Promise<OutputOf<typeof api.getAlarm>> {
  const row = found(await visibleAlarms(db, actor).where('alarms.id', '=', id).executeTakeFirst());
  const notes = await db.selectFrom('alarmNotes').selectAll().where('alarmId', '=', id).orderBy('id').execute();
  return {
    ...showAlarm(row, language),
    advice: ALARM_CAUSES[row.cause].advice[language],
    relapses: row.relapses,
    turns: JSON.parse(row.turns),
    notes: notes.map((note) => ({
      ...note,
      by: note.createdBy,
      at: isoOf(note.atMs),
    })),
  };
}

export function countAlarms({ db, actor }: View): Promise<OutputOf<typeof api.countAlarms>> {
  return visibleAlarms(db, actor)
    .clearSelect()
    .select([
      sql<number>`count(*)`.as('open'),
      countWhere(sql`"acknowledgedAtMs" is null and not ${isSnoozed}`).as('unacknowledged'),
      countWhere(sql`severity = 'critical'`).as('critical'),
      countWhere(sql`"assigneeId" = ${userIdOf(actor)}`).as('mine'),
    ])
    .where(isOpen)
    .executeTakeFirstOrThrow();
}

/** The staff who may handle alarms, and who see at least one department that the actor sees. */
export async function assigneesFor(db: Db, actor: Actor): Promise<StaffMember[]> {
  return (await staffWithRights(db)).filter(({ rights }) => {
    const overlaps = rights.scope === 'everything' || rights.scope.some((each) => inScope(actor, each));
    return (
      overlaps && rights.clientId === actor.clientId && mayCall(rights, 'read:alarm') && mayCall(rights, 'write:alarm')
    );
  });
}
