import * as z from 'zod';
import { ADMIN_ROLE } from '../kernel/access';
import { endpoint } from '../kernel/endpoint';
import {
  ById,
  Day,
  Deletion,
  Id,
  Instant,
  Nothing,
  numeric,
  Reason,
  requiredText,
  Switch,
  text,
} from '../kernel/fields';
import { listQuery, PlaceFilter, pageOf } from '../kernel/paging';
import { says } from '../kernel/text';
import { ALARM_CAUSES, type AlarmCause, SEVERITIES } from './faults';

export const ALARM_KINDS = ['fault', 'offline', 'stuck', 'supply'] as const;
export type AlarmKind = (typeof ALARM_KINDS)[number];

/** `unacknowledged` and `acknowledged` are both open. `cleared` ended by itself; `closed` was ended by a person. */
export const ALARM_STATUSES = ['unacknowledged', 'acknowledged', 'cleared', 'closed'] as const;
export type AlarmStatus = (typeof ALARM_STATUSES)[number];

export const Cause = z.enum(Object.keys(ALARM_CAUSES) as [AlarmCause]);

export const Alarm = z.object({
  id: z.int(),
  pileId: z.int(),
  pileCode: z.string(),
  /** The pile's model when the alarm was raised. */
  model: z.string().nullable(),
  ownerId: z.int().nullable(),
  ownerName: z.string().nullable(),
  kind: z.enum(ALARM_KINDS),
  cause: Cause,
  /** The cause in plain words, in the caller's language. */
  title: z.string(),
  severity: z.enum(SEVERITIES),
  status: z.enum(ALARM_STATUSES),
  /** The pile's own code and words. */
  detail: z.string().nullable(),
  /** The connectors that report a fault; 0 is the pile as a whole. */
  connectors: z.array(z.int()),
  /** The charge that is stuck. */
  orderId: z.int().nullable(),
  /** How often it was reported. */
  count: z.int(),
  raisedAt: Instant,
  lastAt: Instant,
  endedAt: Instant.nullable(),
  assigneeId: z.int().nullable(),
  assigneeName: z.string().nullable(),
  incidentId: z.int().nullable(),
  /** Until then it counts as needing nobody, and gives no notice. */
  snoozedUntil: Instant.nullable(),
});
export type Alarm = z.infer<typeof Alarm>;

export const AlarmNote = z.object({
  id: z.int(),
  kind: z.enum(['acknowledged', 'assigned', 'comment', 'closed', 'snoozed', 'woken']),
  /** A comment, the reason for closing, the new assignee's name, or the hours of a snooze. */
  text: z.string().nullable(),
  by: z.string(),
  at: Instant,
});
export type AlarmNote = z.infer<typeof AlarmNote>;

/** An alarm cleared and then returned, or its pile changed its words, which until then were `detail`. */
export const AlarmTurn = z.object({
  kind: z.enum(['cleared', 'returned', 'reworded']),
  detail: z.string().nullable(),
  at: Instant,
});
export type AlarmTurn = z.infer<typeof AlarmTurn>;

/** Strict, because a misspelt filter would widen an action. */
export const AlarmFilter = z.strictObject({
  status: z.enum(['open', ...ALARM_STATUSES]).optional(),
  kind: z.enum(ALARM_KINDS).optional(),
  cause: Cause.optional(),
  severity: z.enum(SEVERITIES).optional(),
  assigneeId: Id.optional(),
  /** Assigned to the caller. */
  mine: Switch.optional(),
  /** The whole name of a model. */
  model: text(255).optional(),
  pileId: Id.optional(),
  /** Part of a code. */
  pileCode: text(48).optional(),
  ...PlaceFilter.shape,
  /** The days on which it was raised, both included. */
  from: Day.optional(),
  to: Day.optional(),
  /** Those of the piles that this owner has now. */
  ownerId: Id.optional(),
  incidentId: Id.optional(),
  /** Under an incident that has not ended. */
  inIncident: Switch.optional(),
  snoozed: Switch.optional(),
});
export type AlarmFilter = z.output<typeof AlarmFilter>;

export const listAlarms = endpoint({
  method: 'GET',
  path: '/alarm/getList',
  summary: 'List alarms: open ones first, then the newest',
  access: 'read:alarm',
  input: listQuery(['raisedAt', 'lastAt', 'count', 'severity']).extend(AlarmFilter.shape),
  returns: pageOf(Alarm),
});

export const getAlarm = endpoint({
  method: 'GET',
  path: '/alarm/getDetail',
  summary: 'One alarm, with what people did about it',
  access: 'read:alarm',
  input: ById,
  returns: Alarm.extend({
    advice: z.string(),
    relapses: z.int(),
    notes: z.array(AlarmNote),
    turns: z.array(AlarmTurn),
  }),
});

export const countAlarms = endpoint({
  method: 'GET',
  path: '/alarm/getCounts',
  summary: 'How many alarms are open',
  access: 'read:alarm',
  returns: z.object({ open: z.int(), unacknowledged: z.int(), critical: z.int(), mine: z.int() }),
});

export const listAssignees = endpoint({
  method: 'GET',
  path: '/alarmAssignee/getList',
  summary: 'The accounts that can handle alarms',
  access: 'read:alarm',
  returns: z.object({ list: z.array(z.object({ id: z.int(), username: z.string() })) }),
  dependsOn: ['userManagement', 'roleManagement'],
});

export const MAX_ALARMS_AT_ONCE = 10_000;

/** By `ids`, or every open alarm that the list's filters let through. */
const Chosen = z
  .object({ ids: Deletion.shape.ids.optional(), filter: AlarmFilter.optional() })
  .refine(({ ids, filter }) => !ids !== !filter, {
    path: ['ids'],
    ...says({ zh: '请用 ids 或 filter 之一选择告警', en: 'Choose alarms by either ids or filter' }),
  });
export type AlarmChoice = z.input<typeof Chosen>;

export const acknowledgeAlarms = endpoint({
  method: 'POST',
  path: '/alarm/acknowledge',
  summary: 'Say that someone has seen these alarms',
  access: 'write:alarm',
  input: Chosen,
  returns: Nothing,
});

export const assignAlarms = endpoint({
  method: 'POST',
  path: '/alarm/assign',
  summary: 'Hand alarms to an account, or with null to nobody',
  access: 'write:alarm',
  input: Chosen.extend({ assigneeId: Id.nullable() }),
  returns: Nothing,
});

export const closeAlarms = endpoint({
  method: 'POST',
  path: '/alarm/close',
  summary: 'End alarms by hand. A fault that is reported again raises a new one',
  access: 'write:alarm',
  input: Chosen.extend({ reason: Reason }),
  returns: Nothing,
});

export const snoozeAlarms = endpoint({
  method: 'POST',
  path: '/alarm/snooze',
  summary: 'Put alarms aside for some hours, or with 0 bring them back. One that is still open then gives a notice',
  access: 'write:alarm',
  input: Chosen.extend({ hours: numeric(z.int().min(0).max(720)) }),
  returns: Nothing,
});

export const commentOnAlarm = endpoint({
  method: 'POST',
  path: '/alarm/comment',
  summary: 'Add a comment to an alarm',
  access: 'write:alarm',
  input: ById.extend({ text: requiredText(1000) }),
  returns: Nothing,
});

const AlarmRules = z.object({
  /** How long a pile may be offline before an alarm. Only time when the server is up counts. */
  offlineMinutes: numeric(z.int().min(5).max(43_200)),
  /** How long a pile may say that it is charging without sending a reading. */
  stuckMinutes: numeric(z.int().min(5).max(43_200)),
  /** How many piles must fail together to be an incident. */
  incidentPiles: numeric(z.int().min(3).max(10_000)),
  /** How long they must stay offline. Many piles drop for a moment when a network does. */
  incidentSeconds: numeric(z.int().min(1).max(3600)),
});
export type AlarmRules = z.infer<typeof AlarmRules>;

export const getAlarmRules = endpoint({
  method: 'GET',
  path: '/alarmRule/getDetail',
  summary: 'When silence becomes an alarm',
  access: 'read:alarm',
  returns: AlarmRules,
});

export const editAlarmRules = endpoint({
  method: 'POST',
  path: '/alarmRule/doEdit',
  summary: 'Change when silence becomes an alarm',
  access: ADMIN_ROLE,
  input: AlarmRules.partial({ incidentPiles: true, incidentSeconds: true }),
  returns: Nothing,
});
