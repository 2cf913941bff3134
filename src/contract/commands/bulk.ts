import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { ById, Id, Instant, Nothing, Saved, Switch, text } from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';
import { PileChoice } from '../piles/pile-choice';
import { COMMAND_ACTIONS, COMMAND_STATUSES, CommandRequest } from './commands';

/** A pile's command status, or `waiting` before it has a command, or `skipped` when it gets none. */
export const BULK_OUTCOMES = ['waiting', ...COMMAND_STATUSES, 'skipped'] as const;
export type BulkOutcome = (typeof BULK_OUTCOMES)[number];

/** The counts cover the piles that the caller may see. */
export const BulkJob = z.object({
  id: z.int(),
  action: z.enum(COMMAND_ACTIONS),
  /** What was asked for, in the caller's language. */
  parameters: z.string().nullable(),
  total: z.int(),
  accepted: z.int(),
  /** Refused, unanswered or expired. */
  failed: z.int(),
  /** Not applicable, or withdrawn. */
  skipped: z.int(),
  pending: z.int(),
  /** How many of the pending piles are offline. */
  offline: z.int(),
  createdBy: z.string(),
  createdAt: Instant,
});
export type BulkJob = z.infer<typeof BulkJob>;

export const startBulkJob = endpoint({
  method: 'POST',
  path: '/bulkJob/start',
  summary: 'Send one command to many piles',
  access: 'write:pile',
  status: 202,
  input: z.object({
    piles: PileChoice,
    command: CommandRequest,
    /** False refuses, with 409, one firmware for piles of several models. */
    allowMixedModels: Switch.optional(),
  }),
  returns: Saved,
});

export const cancelBulkJob = endpoint({
  method: 'POST',
  path: '/bulkJob/cancel',
  summary: 'Withdraw what a job has not sent yet',
  access: 'write:pile',
  input: ById,
  returns: Nothing,
});

export const listBulkJobs = endpoint({
  method: 'GET',
  path: '/bulkJob/getList',
  summary: 'List bulk jobs with their progress, newest first',
  access: 'read:pile',
  input: PageQuery.extend({ action: z.enum(COMMAND_ACTIONS).optional() }),
  returns: pageOf(BulkJob),
  dependsOn: ['command'],
});

export const getBulkJob = endpoint({
  method: 'GET',
  path: '/bulkJob/getDetail',
  summary: "One bulk job's progress",
  access: 'read:pile',
  input: ById,
  returns: BulkJob,
  dependsOn: ['command'],
});

export const listBulkResults = endpoint({
  method: 'GET',
  path: '/bulkJob/getResults',
  summary: "A bulk job's result for each pile",
  access: 'read:pile',
  input: PageQuery.extend({ jobId: Id, outcome: z.enum(BULK_OUTCOMES).optional(), pileCode: text(48).optional() }),
  returns: pageOf(
    z.object({
      /** The pile's id. */
      id: z.int(),
      pileCode: z.string(),
      online: z.boolean(),
      outcome: z.enum(BULK_OUTCOMES),
      detail: z.string().nullable(),
      explanation: z.string().nullable(),
    }),
  ),
  dependsOn: ['command'],
});
