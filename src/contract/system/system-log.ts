import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { Day, Instant, text } from '../kernel/fields';
import { listQuery, pageOf } from '../kernel/paging';

/** `database`: a record was added, changed or deleted. `system`: sign-ins and faults. `operation`: all else. */
export const LOG_TYPES = ['operation', 'database', 'system'] as const;
export type LogType = (typeof LOG_TYPES)[number];

/** `interfaceException` is a server error, and `dosAttack` an attempt that was throttled. */
export const LOG_RESULTS = [
  'success',
  'refused',
  'loginSuccess',
  'loginFailure',
  'interfaceException',
  'dosAttack',
] as const;
export type LogResult = (typeof LOG_RESULTS)[number];

export const LogEntry = z.object({
  id: z.int(),
  datetime: Instant,
  account: z.string(),
  ip: z.string(),
  type: z.enum(LOG_TYPES),
  executeResult: z.enum(LOG_RESULTS),
  /** The path of the endpoint, and the HTTP status of its reply. */
  action: z.string(),
  status: z.int(),
  /** The action in plain words, in the caller's language. */
  description: z.string(),
  subject: z.string().nullable(),
  /** The subject's present name, where the line has only its number. */
  subjectName: z.string().nullable(),
  /** Why it was refused, or the reason that the person gave. */
  reason: z.string().nullable(),
  changes: z.array(
    z.object({
      field: z.string(),
      from: z.string().nullable(),
      to: z.string().nullable(),
      /** The same values as people read them: names in place of ids and codes. */
      fromText: z.string().nullable(),
      toText: z.string().nullable(),
    }),
  ),
  /** Whatever else was noted, by name. */
  facts: z.record(z.string(), z.string()),
  factTexts: z.record(z.string(), z.string()),
});
export type LogEntry = z.infer<typeof LogEntry>;

export const listLog = endpoint({
  method: 'GET',
  path: '/systemLog/getList',
  summary: 'The system log, newest first. Nothing edits or deletes it',
  access: 'manage:systemLog',
  input: listQuery(['datetime']).extend({
    account: text(100).optional(),
    subject: text(100).optional(),
    ip: text(64).optional(),
    /** Part of an endpoint's path. */
    action: text(100).optional(),
    type: z.enum(LOG_TYPES).optional(),
    executeResult: z.enum(LOG_RESULTS).optional(),
    from: Day.optional(),
    to: Day.optional(),
  }),
  returns: pageOf(LogEntry),
});
