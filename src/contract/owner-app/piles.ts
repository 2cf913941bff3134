import { z } from 'zod';
import { COMMAND_STATUSES } from '../commands/commands';
import { SCHEDULE_STATUSES, SchedulePlan, TargetPlan, Windows } from '../commands/schedule-plan';
import { endpoint } from '../kernel/endpoint';
import { ById, Nothing, numeric, Saved } from '../kernel/fields';
import { PileCode } from '../kernel/formats';
import { Order } from '../orders/orders';
import { FINDINGS } from '../service-desk/diagnosis';
import { Price } from '../tariffs/rates';

/** Today's prices in yuan per kWh, with every fee that the reader would pay. */
export const Prices = z.object({
  hours: z.array(z.object({ from: z.string(), to: z.string(), price: z.string() })),
  now: z.string().nullable(),
  /** The tariff adds a surcharge once the pile has used much in a month or year. */
  hasTiers: z.boolean(),
});
export type Prices = z.infer<typeof Prices>;

/** What a host gives a guest. */
export const Offer = z.object({
  /** Family pay nothing: their charges are the host's own. */
  isFamily: z.boolean(),
  weekdays: z.array(z.int()),
  from: z.string(),
  to: z.string(),
  serviceFee: z.string(),
  validUntil: z.string().nullable(),
  unpaidLimitFen: z.int().nullable(),
});
export type Offer = z.infer<typeof Offer>;

/** What a guest may be told besides a finding. */
const GUEST_STATES = ['busy', 'outsideHours', 'owesTooMuch'] as const;
const PRESSES = ['start', 'chargeNow', 'reportFault', 'openRepair', 'openSharing', 'call'] as const;
export type Press = (typeof PRESSES)[number];

const Plug = z.object({
  number: z.int(),
  state: z.enum([...FINDINGS, ...GUEST_STATES]),
  /** These two are in the caller's language. */
  title: z.string(),
  advice: z.string(),
  press: z.enum(PRESSES).nullable(),
  mayStop: z.boolean(),
  /** Null also while it is someone else's, unless the pile is the caller's. */
  charge: Order.pick({ id: true, startedAt: true, energyWh: true, amountFen: true, guestName: true })
    .extend({ powerW: z.int().nullable(), driverName: z.string().nullable() })
    .nullable(),
});
export type Plug = z.infer<typeof Plug>;

export const MyPile = z.object({
  code: z.string(),
  /** Null for all but its owner. */
  name: z.string().nullable(),
  ratedKw: z.number(),
  role: z.enum(['owner', 'family', 'guest']),
  hostName: z.string().nullable(),
  offers: z.array(Offer),
  plugs: z.array(Plug),
  prices: Prices,
  /** The host's fee, which `prices` include: that of the guest's charge in progress, or else of their next. */
  fee: z.string(),
  /** The rest is for its owner. Without `holdsPlans`, the server starts and stops the pile, which takes a connection. */
  holdsPlans: z.boolean(),
  /** The server then keeps to the plan, and the pile by itself has only its turns. */
  isOnSupply: z.boolean(),
  valley: Windows,
  plan: z
    .object({
      wanted: SchedulePlan,
      status: z.enum(SCHEDULE_STATUSES),
      windows: Windows,
      /** Why the pile refused it. */
      explanation: z.string().nullable(),
      /** The pile goes on with an earlier plan until it takes this one. */
      keepsEarlier: z.boolean(),
      /** Neighbours' hours, which are open too, for any car. */
      guestWindows: Windows,
      /** What cannot fit between plugging in and leaving. */
      shortWh: z.int(),
    })
    .nullable(),
});
export type MyPile = z.infer<typeof MyPile>;

export const piles = endpoint({
  method: 'GET',
  path: '/me/piles',
  summary: "One's own piles and those shared with one, each with why it is or is not charging",
  access: 'owner',
  returns: z.object({ list: z.array(MyPile) }),
});

export const ByCode = z.object({ code: PileCode });

export const command = endpoint({
  method: 'POST',
  path: '/me/command',
  summary: 'Start or stop a charge. A guest pays for the one that they start',
  access: 'owner',
  input: ByCode.extend({
    action: z.enum(['start', 'stop', 'chargeNow']),
    connector: numeric(z.int().min(1).max(99)).optional(),
    /** A guest's start is refused if their fee is no longer this. */
    shownFee: Price.optional(),
  }),
  returns: Saved,
  status: 202,
});

export const outcome = endpoint({
  method: 'GET',
  path: '/me/outcome',
  summary: "What became of one's command",
  access: 'owner',
  input: ById,
  returns: z.object({ status: z.enum(COMMAND_STATUSES), explanation: z.string().nullable() }),
});

export const previewPlan = endpoint({
  method: 'GET',
  path: '/me/previewPlan',
  summary: "Where so many kWh would be placed by today's prices, and what they would cost, before any tier's surcharge",
  access: 'owner',
  input: ByCode.extend(TargetPlan.pick({ energyKwh: true, readyBy: true, pluggedInBy: true }).shape),
  returns: z.object({
    slots: z.array(z.object({ from: z.string(), to: z.string(), price: z.string(), energyWh: z.int() })),
    powerW: z.int(),
    /** Null without a tariff. */
    costFen: z.int().nullable(),
    /** Against charging from the moment of plugging in. */
    savingFen: z.int(),
    /** What does not fit. */
    shortWh: z.int(),
  }),
});

export const setPlan = endpoint({
  method: 'POST',
  path: '/me/setPlan',
  summary: "Set the plan of one's pile, or remove it with null",
  access: 'owner',
  input: ByCode.extend({ plan: SchedulePlan.nullable() }),
  returns: Nothing,
});
