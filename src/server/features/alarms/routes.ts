import * as api from '../../../contract/alarms/alarms';
import * as incidents from '../../../contract/alarms/incidents';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { acknowledgeAlarms, assignAlarms, closeAlarms, commentOnAlarm, snoozeAlarms } from './handling';
import { getIncident, listIncidents } from './incidents/queries';
import { assigneesFor, countAlarms, getAlarm, listAlarms } from './queries';
import { alarmRules, saveAlarmRules } from './rules';

export const alarmRoutes: Route[] = [
  route(api.listAssignees, async ({ view }) => ({ list: await assigneesFor(view.db, view.actor) })),
  route(api.acknowledgeAlarms, ({ change, input }) => change((edit) => acknowledgeAlarms(edit, input))),
  route(api.snoozeAlarms, ({ change, input }) => change((edit) => snoozeAlarms(edit, input))),
  route(incidents.listIncidents, ({ view, input }) => listIncidents(view, input)),
  route(incidents.getIncident, ({ view, input }) => getIncident(view, input.id)),
  route(api.assignAlarms, ({ change, input }) => change((edit) => assignAlarms(edit, input))),
  route(api.closeAlarms, ({ change, input }) => change((edit) => closeAlarms(edit, input))),
  route(api.commentOnAlarm, ({ change, input }) => change((edit) => commentOnAlarm(edit, input))),
  route(api.listAlarms, ({ view, input }) => listAlarms(view, input)),
  route(api.getAlarm, ({ view, input }) => getAlarm(view, input.id)),
  route(api.countAlarms, ({ view }) => countAlarms(view)),
  route(api.getAlarmRules, ({ view }) => alarmRules(view.db)),
  route(api.editAlarmRules, ({ change, input }) => change((edit) => saveAlarmRules(edit, input))),
];
