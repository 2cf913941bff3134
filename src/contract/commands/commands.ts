import * as z from 'zod';
import type { Limit } from '../../power-profile/supply/limits';
import type { Permission } from '../kernel/access';
import { endpoint } from '../kernel/endpoint';
import { Day, Id, Instant, numeric, Saved, Switch, text } from '../kernel/fields';
import { PileCode } from '../kernel/formats';
import { PageQuery, pageOf } from '../kernel/paging';
import type { Text } from '../kernel/text';
import type { Protocol } from '../piles/piles';
import {
  MAINTENANCE_ACTIONS,
  MAINTENANCE_REQUESTS,
  OCPP_MAINTENANCE,
  withoutCredentials,
  YKC_MAINTENANCE,
} from './maintenance-requests';
import { SchedulePlan } from './schedule-plan';

/** A connector's number, needed only when the pile has several. */
const connector = numeric(z.int().min(1).max(99)).optional();

/** What can be asked of a pile, alone or in bulk: an action with its parameters. */
export const CommandRequest = z.discriminatedUnion('action', [
  z.object({ action: z.literal('start'), connector }),
  z.object({ action: z.literal('stop'), connector }),
  /** Frees the charge in progress from the schedule, or starts a charge that ignores the schedule. */
  z.object({ action: z.literal('chargeNow'), connector }),
  z.object({ action: z.literal('setSchedule'), plan: SchedulePlan }),
  z.object({ action: z.literal('clearSchedule') }),
  ...MAINTENANCE_REQUESTS,
]);
/** `setLimit` is the supply planner's alone. With null it takes its limits off a pile. */
export type CommandRequest = z.infer<typeof CommandRequest> | { action: 'setLimit'; limit: Limit | null };
export type CommandAction = CommandRequest['action'];

/** A request as the system log may keep it. */
export function loggableRequest(request: CommandRequest): object {
  if ('url' in request) return { action: request.action, url: withoutCredentials(request.url) };
  return 'value' in request ? { ...request, value: withoutCredentials(request.value) } : request;
}

/** `access` is needed besides `write:pile`. */
export const ACTIONS: Record<CommandAction, { name: Text; access?: Permission }> = {
  start: { name: { zh: '启动充电', en: 'Start charging' } },
  stop: { name: { zh: '停止充电', en: 'Stop charging' } },
  chargeNow: { name: { zh: '立即充电', en: 'Charge now' } },
  setSchedule: { name: { zh: '下发充电计划', en: 'Set schedule' } },
  clearSchedule: { name: { zh: '取消充电计划', en: 'Remove schedule' } },
  setLimit: { name: { zh: '供电限流', en: 'Limit for the supply' } },
  ...MAINTENANCE_ACTIONS,
};
export const COMMAND_ACTIONS = Object.keys(ACTIONS) as [CommandAction, ...CommandAction[]];

const SWITCHING: CommandAction[] = ['start', 'stop'];
const SCHEDULING: CommandAction[] = ['chargeNow', 'setSchedule', 'clearSchedule', 'setLimit'];

const CAPABILITIES: Record<Protocol, CommandAction[]> = {
  'ocpp1.6': [...SWITCHING, ...SCHEDULING, ...OCPP_MAINTENANCE],
  'ocpp2.0.1': [...SWITCHING, ...SCHEDULING, ...OCPP_MAINTENANCE],
  ykc: [...SWITCHING, ...YKC_MAINTENANCE],
};

/** The server refuses, and the console hides, what a pile's protocol cannot do. */
export function canDo({ protocol }: { protocol: Protocol }, action: CommandAction): boolean {
  return CAPABILITIES[protocol].includes(action);
}

/**
 * `unknown` was sent but never answered. `expired` and `cancelled` were never sent:
 * the pile stayed away, or the command was withdrawn or replaced first.
 */
export const COMMAND_STATUSES = ['queued', 'sent', 'accepted', 'rejected', 'unknown', 'expired', 'cancelled'] as const;
export type CommandStatus = (typeof COMMAND_STATUSES)[number];

export const FAILED_STATUSES: CommandStatus[] = ['rejected', 'unknown', 'expired'];

export const Command = z.object({
  id: z.int(),
  pileId: z.int(),
  pileCode: z.string(),
  action: z.enum(COMMAND_ACTIONS),
  connector: z.int().nullable(),
  status: z.enum(COMMAND_STATUSES),
  /** Why it was not accepted: the pile's own words, or ours in the caller's language. */
  detail: z.string().nullable(),
  /** The same, all in the caller's language. */
  explanation: z.string().nullable(),
  /** What was asked for, in the caller's language. */
  parameters: z.string().nullable(),
  /** What the pile answered, for an action that asks for something. */
  result: z.unknown(),
  /** The order that a stop is for, or that a start led to. */
  orderId: z.int().nullable(),
  createdBy: z.string(),
  createdAt: Instant,
  expiresAt: Instant,
});
export type Command = z.infer<typeof Command>;

export const sendCommand = endpoint({
  method: 'POST',
  path: '/pile/command',
  summary: 'Queue a command for a pile. Its outcome appears in /command/getList',
  access: 'write:pile',
  status: 202,
  input: z.object({ code: PileCode }).and(CommandRequest),
  returns: Saved,
});

export const listCommands = endpoint({
  method: 'GET',
  path: '/command/getList',
  summary: 'List commands and their outcomes, newest first',
  access: 'read:pile',
  input: PageQuery.extend({
    id: Id.optional(),
    pileId: Id.optional(),
    pileCode: text(48).optional(),
    action: z.enum(COMMAND_ACTIONS).optional(),
    status: z.enum(COMMAND_STATUSES).optional(),
    /** Rejected, unanswered or expired. */
    failed: Switch.optional(),
    /** The first and last day on which it was given. */
    from: Day.optional(),
    to: Day.optional(),
  }),
  returns: pageOf(Command),
});

export const getAbilities = endpoint({
  method: 'GET',
  path: '/command/getAbilities',
  summary: 'What a pile can be told now, by the rule that single commands and bulk jobs go by',
  access: 'read:pile',
  input: z.object({ pileId: Id }),
  returns: z.object({
    /** Why not, for each action that the pile's protocol or its retirement rules out. */
    obstacles: z.partialRecord(z.enum(COMMAND_ACTIONS), z.string()),
    /** The connectors that can be started, the likeliest first, and those that can be stopped. */
    startOn: z.array(z.int()),
    stopOn: z.array(z.int()),
    /** Orders that were ended by hand, under which the pile still says that it is charging. */
    endedByHand: z.array(z.int()),
  }),
  dependsOn: ['pile', 'order'],
});
