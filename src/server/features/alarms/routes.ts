import { type Expression, type RawBuilder, sql } from 'kysely';
import { countAlarms, editAlarmRules, getAlarm, getAlarmRules, listAlarms } from '../../../contract/alarms/alarms';
import { ALARM_CAUSES } from '../../../contract/alarms/faults';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import { isoOf, paginate } from '../../kernel/lists';
import { maskPhonesIn } from '../../kernel/masking';
import { found } from '../../kernel/refusal';
import { handlingRoutes } from './handling';
import { alarmFilters, isOpen, showAlarm, visibleAlarms } from './queries';
import { keep, readKept } from './settings';

const countWhere = (condition: Expression<unknown>): RawBuilder<number> => sql`count(*) filter (where ${condition})`;

export const alarmRoutes: Route[] = [
  ...handlingRoutes,

  handlerRoute(listAlarms, ({ db, zone }, { input, actor, language }) =>
    paginate(visibleAlarms(db, actor).where(alarmFilters(input, actor, zone)), input, {
      sorting: { raisedAt: 'raisedAtMs', lastAt: 'lastAtMs', count: 'alarms.count', severity: 'severity' },
      newestFirst: [isOpen, 'raisedAtMs', 'alarms.id'],
      show: (row) => showAlarm(row, language),
    }),
  ),

  handlerRoute(getAlarm, async ({ db }, { input, actor, language }) => {
    const row = found(await visibleAlarms(db, actor).where('alarms.id', '=', input.id).executeTakeFirst());
    const notes = await db.selectFrom('alarmNotes').selectAll().where('alarmId', '=', row.id).orderBy('id').execute();
    return {
      ...showAlarm(row, language),
      advice: ALARM_CAUSES[row.cause].advice[language],
      relapses: row.relapses,
      notes: notes.map((note) => ({
        ...note,
        text: note.text && maskPhonesIn(note.text),
        by: note.createdBy,
        at: isoOf(note.atMs),
      })),
    };
  }),

  handlerRoute(countAlarms, ({ db }, { actor }) =>
    visibleAlarms(db, actor)
      .clearSelect()
      .select([
        sql<number>`count(*)`.as('open'),
        countWhere(sql`"acknowledgedAtMs" is null`).as('unacknowledged'),
        countWhere(sql`severity = 'critical'`).as('critical'),
        countWhere(sql`"assigneeId" = ${actor.userId}`).as('mine'),
      ])
      .where(isOpen)
      .executeTakeFirstOrThrow(),
  ),

  handlerRoute(getAlarmRules, ({ db }) => readKept(db, 'alarmRules')),

  handlerRoute(editAlarmRules, async (_app, { input, change }) => {
    await change(async ({ tx, audit }) => {
      await keep(tx, 'alarmRules', input);
      audit({ detail: input });
    });
    return null;
  }),
];
