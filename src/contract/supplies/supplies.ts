import { z } from 'zod';
import { PILE_STATES } from '../../power-profile/supply/site';
import { endpoint } from '../kernel/endpoint';
import {
  ById,
  clearable,
  Deletion,
  Edit,
  folded,
  Id,
  Instant,
  Nothing,
  numeric,
  requiredText,
  Saved,
  Switch,
  text,
} from '../kernel/fields';
import { PileCode } from '../kernel/formats';
import { listQuery, PageQuery, pageOf } from '../kernel/paging';

export const PHASES = ['L1', 'L2', 'L3'] as const;
export type Phase = (typeof PHASES)[number];

/** Of one whole tree. */
export const MOST = { piles: 500, supplies: 50, caps: 50 };

/** How far a pile is under the planner's control. All but `full` and `fallbackOnly` count at the most that they may draw. */
export const CONTROLS = ['full', 'pending', 'offline', 'fallbackOnly', 'none', 'unruly', 'clockWrong'] as const;
export type Control = (typeof CONTROLS)[number];

const Amps = numeric(z.int().min(0).max(10_000));
const Hour = numeric(z.int().min(0).max(24));

/** Also as A, B and C, in any case. */
export const PhaseInput = z.preprocess(
  (typed) =>
    typeof typed === 'string'
      ? typed
          .normalize('NFKC')
          .trim()
          .toUpperCase()
          .replace(/^([ABC])相?$/, (_, letter) => `L${'ABC'.indexOf(letter) + 1}`)
      : typed,
  z.enum(PHASES),
) as z.ZodType<Phase, string>;

export const Supply = z.object({
  id: z.int(),
  version: z.int(),
  name: z.string(),
  parentId: z.int().nullable(),
  parentName: z.string().nullable(),
  departmentId: z.int().nullable(),
  /** Per phase, as are all amps here. */
  maxAmps: z.int(),
  /** Other load, from one full hour to another. It may run past midnight, and equal hours mean all day. */
  reserve: z.array(z.object({ fromHour: z.int(), toHour: z.int(), amps: z.int() })),
  /** These count all that hangs below it. */
  pileCount: z.int(),
  chargingCount: z.int(),
  queuedCount: z.int(),
  /** On its fullest phase, piles and other load together. */
  loadAmps: z.int(),
  /** False while what the piles may be allowed does not fit, here or below. */
  isSafe: z.boolean(),
});
export type Supply = z.infer<typeof Supply>;

const STALE_ON = ['order', 'pile', 'command'];

export const listSupplies = endpoint({
  method: 'GET',
  path: '/supply/getList',
  summary: 'List supplies, with their load now',
  access: 'read:supply',
  input: listQuery(['name', 'maxAmps']).extend({
    name: text(100).optional(),
    parentId: Id.optional(),
    pileId: Id.optional(),
    departmentId: Id.optional(),
  }),
  returns: pageOf(Supply),
  dependsOn: STALE_ON,
});

export const SupplyDetail = Supply.extend({
  phases: z.array(
    z.object({
      phase: z.enum(PHASES),
      /** By the latest readings of the piles that are online. */
      drawnAmps: z.int(),
      allowedAmps: z.int(),
      otherAmps: z.int(),
      /** What the piles may draw together now. */
      roomAmps: z.int(),
    }),
  ),
  meterAt: Instant.nullable(),
  /** Otherwise the reserve stands in for it. */
  isMeterFresh: z.boolean(),
  /** Piles that count at their rating, and piles that would never charge with the server dead. */
  uncontrolledCount: z.int(),
  turnlessCount: z.int(),
  bestPhase: z.enum(PHASES),
  /** Those that hang from it directly, as `doEdit` takes them. */
  piles: z.array(z.object({ code: z.string(), phase: z.enum(PHASES).nullable() })),
  caps: z.array(
    z.object({
      id: z.int(),
      from: Instant,
      to: Instant,
      amps: z.int(),
      reason: z.string().nullable(),
      createdBy: z.string(),
    }),
  ),
});
export type SupplyDetail = z.infer<typeof SupplyDetail>;

export const getSupply = endpoint({
  method: 'GET',
  path: '/supply/getDetail',
  summary: 'One supply, with its load on each phase and its timed caps',
  access: 'read:supply',
  input: ById,
  returns: SupplyDetail,
  dependsOn: STALE_ON,
});

export const SupplyPile = z.object({
  /** The pile's. */
  id: z.int(),
  code: z.string(),
  supplyName: z.string(),
  /** Null counts on all three. */
  phase: z.enum(PHASES).nullable(),
  /** `held` waits for its own schedule, and `resting` takes nothing. */
  state: z.enum(PILE_STATES),
  control: z.enum(CONTROLS),
  allowedAmps: z.int(),
  drawnAmps: z.int().nullable(),
  place: z.int().nullable(),
  readyAt: Instant.nullable(),
});
export type SupplyPile = z.infer<typeof SupplyPile>;

export const listSupplyPiles = endpoint({
  method: 'GET',
  path: '/supplyPile/getList',
  summary: 'The piles on a supply and below it: who is charging, who is waiting, and why',
  access: 'read:supply',
  input: PageQuery.extend({
    supplyId: Id,
    code: text(48).optional(),
    state: z.enum(PILE_STATES).optional(),
    control: z.enum(CONTROLS).optional(),
  }),
  returns: pageOf(SupplyPile),
  dependsOn: [...STALE_ON, 'supply'],
});

export const LOAD_DAYS = 14;

export const getSupplyLoads = endpoint({
  method: 'GET',
  path: '/supplyLoad/getDetail',
  summary: "The piles' highest draw on each phase in every five minutes, and the room that they had",
  access: 'read:supply',
  input: z.object({ supplyId: Id, days: numeric(z.int().min(1).max(LOAD_DAYS)).default(1) }),
  returns: z.object({
    list: z.array(z.object({ at: Instant, l1: z.int(), l2: z.int(), l3: z.int(), roomAmps: z.int() })),
  }),
});

export const editSupply = endpoint({
  method: 'POST',
  path: '/supply/doEdit',
  summary:
    'Add or change a supply. A pile that joins loses the profiles that it had, and one that is left out of `piles` is no longer limited',
  access: 'write:supply',
  input: Edit.extend({
    name: requiredText(100),
    parentId: clearable(Id),
    /** For the top of a tree. All below it have the same. */
    departmentId: clearable(Id),
    maxAmps: numeric(z.int().min(6).max(10_000)),
    reserve: z
      .array(z.object({ fromHour: Hour, toHour: Hour, amps: Amps }))
      .max(24)
      .optional(),
    /** Without a phase, a pile counts on all three, as does any that is rated above 7.7 kW. */
    piles: z
      .array(z.object({ code: PileCode, phase: clearable(PhaseInput) }))
      .max(MOST.piles)
      .optional(),
  }),
  returns: Saved,
});

export const deleteSupplies = endpoint({
  method: 'POST',
  path: '/supply/doDelete',
  summary: 'Delete supplies that have no piles, and none below them',
  access: 'write:supply',
  input: Deletion,
  returns: Nothing,
});

export const reportMeter = endpoint({
  method: 'POST',
  path: '/supply/reportMeter',
  summary: "Send a meter's amps on L1, L2 and L3. For five minutes they stand in for the reserve",
  access: 'write:supply',
  input: ById.extend({
    amps: z.array(numeric(z.number().min(0).max(20_000))).length(3),
    /** The meter also measures the piles, whose own readings are then taken off. */
    includesPiles: Switch.default(false),
  }),
  returns: Nothing,
});

export const addCap = endpoint({
  method: 'POST',
  path: '/supplyCap/doEdit',
  summary:
    'Cap what the piles of a supply draw for a while, as for demand response. Times are ISO 8601, or business time if they name no zone',
  access: 'write:supply',
  input: z.object({
    supplyId: Id,
    from: clearable(folded(40)),
    to: folded(40),
    amps: Amps,
    reason: clearable(text(200)),
  }),
  returns: Saved,
});

export const deleteCaps = endpoint({
  method: 'POST',
  path: '/supplyCap/doDelete',
  summary: 'End timed caps at once',
  access: 'write:supply',
  input: Deletion,
  returns: Nothing,
});

const Replayed = z.object({
  pileCount: z.int(),
  maxAmps: z.int(),
  charges: z.int(),
  wantedWh: z.int(),
  deliveredWh: z.int(),
  /** Those that had 95% of their energy when they left. */
  readyCharges: z.int(),
  peakAmps: z.int(),
});
export type Replayed = z.infer<typeof Replayed>;

export const MOST_REPLAYED_PILES = 300;

export const replaySupply = endpoint({
  method: 'GET',
  path: '/supplyReplay/getDetail',
  summary: "Replay a supply's latest days through the planner: as it is, and with more piles or another limit",
  access: 'read:supply',
  heavy: true,
  input: z.object({
    supplyId: Id,
    days: numeric(z.int().min(1).max(30)).default(7),
    morePiles: numeric(z.int().min(0).max(MOST_REPLAYED_PILES)).default(0),
    maxAmps: numeric(z.int().min(6).max(10_000)).optional(),
  }),
  returns: z.object({ from: Instant, to: Instant, asItIs: Replayed, asAsked: Replayed }),
});
