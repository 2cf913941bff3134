import * as z from 'zod';
import { COMMAND_STATUSES } from '../commands/commands';
import { SCHEDULE_STATUSES, SchedulePlan, Windows } from '../commands/schedule-plan';
import { endpoint } from '../kernel/endpoint';
import { ById, Day, Instant, Switch, text } from '../kernel/fields';
import { RegionCode } from '../kernel/formats';
import { listQuery, pageOf } from '../kernel/paging';

/** Schedules are set and removed by commands: `setSchedule` and `clearSchedule`. */
export const Schedule = z.object({
  /** The pile's id. */
  id: z.int(),
  pileCode: z.string(),
  online: z.boolean(),
  ownerId: z.int().nullable(),
  ownerName: z.string().nullable(),
  plan: SchedulePlan,
  /** The hours in which the plan lets the pile charge, as of today. */
  windows: Windows,
  status: z.enum(SCHEDULE_STATUSES),
  /** The plan that the pile last accepted, which is the one in force. */
  heldPlan: SchedulePlan.nullable(),
  /** Null beside a `heldPlan` when that was cleared for a plan which the pile then refused. It is sent again. */
  acceptedAt: Instant.nullable(),
  /** The status of the latest command that sends or removes this schedule. */
  commandStatus: z.enum(COMMAND_STATUSES),
  detail: z.string().nullable(),
  /** The same, all in the caller's language. */
  explanation: z.string().nullable(),
  updatedBy: z.string(),
  updatedAt: Instant,
});
export type Schedule = z.infer<typeof Schedule>;

export const listSchedules = endpoint({
  method: 'GET',
  path: '/schedule/getList',
  summary: "List piles' schedules, and whether each pile has accepted its own",
  access: 'read:pile',
  input: listQuery(['pileCode', 'updatedAt']).extend({
    pileCode: text(48).optional(),
    ownerName: text(100).optional(),
    status: z.enum(SCHEDULE_STATUSES).optional(),
  }),
  returns: pageOf(Schedule),
  dependsOn: ['command', 'pile'],
});

export const getPileSchedule = endpoint({
  method: 'GET',
  path: '/schedule/getDetail',
  summary: "A pile's schedule, by the pile's id",
  access: 'read:pile',
  input: ById,
  returns: z.object({
    schedule: Schedule.nullable(),
    /** For a pile that holds no schedule: the plan from its owner's app, by which the server starts and stops it. */
    serverPlan: SchedulePlan.nullable(),
    /** The supply's planner then keeps to the schedule, and the pile does not hold it. */
    isOnSupply: z.boolean(),
    /** The valley hours of its tariff. */
    valley: Windows,
    /** Whether a charge in progress has been freed from the schedule. */
    lifted: z.boolean(),
    /** The connectors whose charge in progress still keeps to it. */
    limitedConnectors: z.array(z.int()),
  }),
  dependsOn: ['command', 'pile', 'tariff', 'supply'],
});

export const getOrderSaving = endpoint({
  method: 'GET',
  path: '/saving/getDetail',
  summary: "What a finished order could have cost. Null when it has no bill, or is a guest's",
  access: 'read:order',
  input: ById,
  returns: z
    .object({
      /** The highest power that the car kept up, which both figures assume. */
      powerW: z.int(),
      /** The cost had it charged in the cheapest hours between plugging in and unplugging. */
      pluggedInFen: z.int(),
      /** The cost under a valley schedule, or null if the car would have left with less energy. */
      scheduledFen: z.int().nullable(),
      /**
       * The cost of one unbroken charge begun at the cheapest time of the next 24 hours.
       * The car may have to stay longer.
       */
      shiftedFen: z.int(),
      shiftedFrom: Instant,
      shiftedTo: Instant,
    })
    .nullable(),
  dependsOn: ['order'],
});

export const SAVINGS_DAYS = 30;

export const SavingsFilter = z.object({
  ownerName: text(100).optional(),
  regionCode: RegionCode.optional(),
  /** Whether all of the owner's piles that can take a schedule have one that was not refused. */
  scheduled: Switch.optional(),
  /** The days on which the charges started. Without `from`, the 30 days that end with `to` or today. */
  from: Day.optional(),
  to: Day.optional(),
});

const Savable = z.object({
  amountFen: z.int(),
  pluggedInSavingFen: z.int(),
  shiftedSavingFen: z.int(),
  /** What a valley schedule would have saved, on piles that can take one, in charges that it would have filled. */
  scheduleSavingFen: z.int(),
});

export const listSavings = endpoint({
  method: 'GET',
  path: '/saving/getList',
  summary: 'Rank owners by what they would have saved in the cheapest hours while plugged in',
  access: 'read:order',
  input: listQuery(['scheduleSavingFen', 'pluggedInSavingFen', 'shiftedSavingFen', 'amountFen', 'energyWh']).extend(
    SavingsFilter.shape,
  ),
  returns: pageOf(
    Savable.extend({
      /** The owner's id. */
      id: z.int(),
      ownerName: z.string(),
      orders: z.int(),
      energyWh: z.int(),
      piles: z.int(),
      /** Those that are in service, and whose protocol takes a schedule. */
      schedulablePiles: z.int(),
      activeSchedules: z.int(),
      pendingSchedules: z.int(),
    }),
  ).extend({ totals: Savable, from: z.string(), to: z.string() }),
  dependsOn: ['command'],
});
