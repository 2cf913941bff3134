import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import {
  ById,
  clearable,
  Day,
  Deletion,
  Edit,
  Id,
  Instant,
  Nothing,
  requiredText,
  Saved,
  text,
} from '../kernel/fields';
import { listQuery, pageOf } from '../kernel/paging';

export const CALL_TOPICS = ['notCharging', 'bill', 'installation', 'sharing', 'complaint', 'erasure', 'other'] as const;
export type CallTopic = (typeof CALL_TOPICS)[number];

export const FOLLOW_UPS = ['none', 'waiting', 'due', 'done'] as const;
export type FollowUp = (typeof FOLLOW_UPS)[number];

export const Call = z.object({
  id: z.int(),
  version: z.int(),
  ownerId: z.int(),
  ownerName: z.string(),
  topic: z.enum(CALL_TOPICS),
  summary: z.string(),
  followUpOn: z.string().nullable(),
  /** `due` from its day on, until it is done. */
  followUp: z.enum(FOLLOW_UPS),
  outcome: z.string().nullable(),
  doneBy: z.string().nullable(),
  doneAt: Instant.nullable(),
  createdBy: z.string(),
  createdAt: Instant,
});
export type Call = z.infer<typeof Call>;

export const listCalls = endpoint({
  method: 'GET',
  path: '/call/getList',
  summary: "List owners' calls, newest first",
  access: 'read:owner',
  input: listQuery(['createdAt', 'followUpOn']).extend({
    ownerId: Id.optional(),
    ownerName: text(100).optional(),
    topic: z.enum(CALL_TOPICS).optional(),
    /** `open` is waiting or due. */
    followUp: z.enum(['open', ...FOLLOW_UPS]).optional(),
    createdBy: text(100).optional(),
    from: Day.optional(),
    to: Day.optional(),
  }),
  returns: pageOf(Call),
  dependsOn: ['owner'],
});

export const editCall = endpoint({
  method: 'POST',
  path: '/call/doEdit',
  summary: 'Log a call, or correct one. A new day for its follow-up opens that again',
  access: 'write:owner',
  input: Edit.extend({
    ownerId: Id,
    topic: z.enum(CALL_TOPICS),
    summary: requiredText(1000),
    followUpOn: clearable(Day),
  }),
  returns: Saved,
});

export const finishFollowUp = endpoint({
  method: 'POST',
  path: '/call/finish',
  summary: "Mark a call's follow-up as done",
  access: 'write:owner',
  input: ById.extend({ outcome: requiredText(1000) }),
  returns: Nothing,
});

export const deleteCalls = endpoint({
  method: 'POST',
  path: '/call/doDelete',
  summary: 'Delete calls',
  access: 'delete:owner',
  input: Deletion,
  returns: Nothing,
});
