import * as api from '../../../contract/alarms/alarms';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { acknowledgeAlarms, assignAlarms, closeAlarms, commentOnAlarm } from './handling';
import { assigneesFor, countAlarms, getAlarm, listAlarms } from './queries';
import { alarmRules, saveAlarmRules } from './rules';

export const alarmRoutes: Route[] = [
  route(api.listAssignees, async ({ view }) => ({ list: await assigneesFor(view.db, view.actor) })),
  route(api.acknowledgeAlarms, ({ change, input }) => change((edit) => acknowledgeAlarms(edit, input.ids))),
  route(api.assignAlarms, ({ change, input }) => change((edit) => assignAlarms(edit, input))),
  route(api.closeAlarms, ({ change, input }) => change((edit) => closeAlarms(edit, input))),
  route(api.commentOnAlarm, ({ change, input }) => change((edit) => commentOnAlarm(edit, input))),
  route(api.listAlarms, ({ view, input }) => listAlarms(view, input)),
  route(api.getAlarm, ({ view, input }) => getAlarm(view, input.id)),
  route(api.countAlarms, ({ view }) => countAlarms(view)),
  route(api.getAlarmRules, ({ view }) => alarmRules(view.db)),
  route(api.editAlarmRules, ({ change, input }) => change((edit) => saveAlarmRules(edit, input))),
];
