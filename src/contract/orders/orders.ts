import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { ById, Day, Id, Instant, Nothing, numeric, Reason, Switch, text } from '../kernel/fields';
import { RegionCode } from '../kernel/formats';
import { listQuery, PageQuery, PlaceFilter, pageOf } from '../kernel/paging';
import { REGIONS } from '../regions/areas';
import { BandSpan, BillLine } from '../tariffs/rates';
import { ORDER_FLAGS, type OrderFlag } from './order-flags';

export const ORDER_STATUSES = ['charging', 'finished', 'review'] as const;
export type OrderStatus = (typeof ORDER_STATUSES)[number];

export const START_METHODS = ['card', 'remote', 'plug'] as const;
export type StartMethod = (typeof START_METHODS)[number];

export const Order = z.object({
  id: z.int(),
  status: z.enum(ORDER_STATUSES),
  pileId: z.int(),
  pileCode: z.string(),
  connector: z.int(),
  ownerId: z.int().nullable(),
  ownerName: z.string().nullable(),
  startMethod: z.enum(START_METHODS),
  tag: z.string().nullable(),
  startedAt: Instant,
  endedAt: Instant.nullable(),
  energyWh: z.int(),
  /** The cost so far while charging. Null when there is no bill, as in review. */
  amountFen: z.int().nullable(),
  /** The three parts of `amountFen`. Service includes a guest's fee, and the surcharge is that of the tariff's tiers. */
  electricityFen: z.int().nullable(),
  serviceFen: z.int().nullable(),
  surchargeFen: z.int().nullable(),
  /** For a guest's order: who pays it, and how its amount is split. */
  guestId: z.int().nullable(),
  guestName: z.string().nullable(),
  ownerFen: z.int().nullable(),
  platformFen: z.int().nullable(),
  clientId: z.int().nullable(),
  /** While charging. */
  powerW: z.int().nullable(),
  /** The same while it still holds: not once the pile is offline, or has said that it is not charging. */
  livePowerW: z.int().nullable(),
  flags: z.array(z.enum(Object.keys(ORDER_FLAGS) as [OrderFlag])),
  /** The flags in plain words, in the caller's language. */
  flagNotes: z.array(z.string()),
  /** True when there were no readings in between, so the energy was spread evenly over the bands. */
  estimated: z.boolean(),
  /** True for history from another platform. */
  imported: z.boolean(),
});
export type Order = z.infer<typeof Order>;

export const OrderDetail = Order.extend({
  ratedKw: z.number(),
  /** The car's plate, or its VIN when it has none. */
  carName: z.string().nullable(),
  /** As the pile reported them. */
  meterStartWh: z.number().nullable(),
  meterStopWh: z.number().nullable(),
  /** The pile's own word for why it stopped. */
  stopReason: z.string().nullable(),
  /** The pile's own name for the charge, and its own amount, where it gives them. Only `amountFen` is billed. */
  pileRef: z.string().nullable(),
  pileAmountFen: z.int().nullable(),
  /** The pile's record in hex, when it could not be read. */
  unreadableRecord: z.string().nullable(),
  tariff: z.object({ id: z.int(), name: z.string(), versionNumber: z.int() }).nullable(),
  lines: z.array(BillLine),
  /** Under tiers: the month or year in which it counts, and how much the pile had used of that before it. */
  tierCycle: z.string().nullable(),
  tierUsedWh: z.int().nullable(),
  spans: z.array(BandSpan),
  /** True once the readings were deleted for their age. The curve is then empty, and the bill is unchanged. */
  readingsPruned: z.boolean(),
  /** The accepted readings, thinned to a few hundred. `powerW` is the mean since the point before. */
  curve: z.array(z.object({ at: Instant, energyWh: z.int(), powerW: z.int() })),
  /** Who last ended or settled the order by hand, and why. */
  decision: z.object({ by: z.string(), at: Instant, reason: z.string() }).nullable(),
});
export type OrderDetail = z.infer<typeof OrderDetail>;

const Totals = z.object({ energyWh: z.int(), amountFen: z.int() });

export const listOrders = endpoint({
  method: 'GET',
  path: '/order/getList',
  summary: 'List orders, with the totals of all that match and are not in review',
  access: 'read:order',
  input: listQuery(['startedAt', 'energyWh', 'amountFen']).extend({
    /** A whole code. */
    pileCode: text(48).optional(),
    pileId: Id.optional(),
    ownerId: Id.optional(),
    /** The orders on this owner's piles, and those that they pay for as a guest. */
    partyId: Id.optional(),
    ownerName: text(100).optional(),
    status: z.enum(ORDER_STATUSES).optional(),
    flagged: Switch.optional(),
    /** Of charges that are over: it delivered energy, its pile reported a normal end, and it is not in review. */
    wentWell: Switch.optional(),
    imported: Switch.optional(),
    region: z.enum(REGIONS).optional(),
    regionCode: RegionCode.optional(),
    hasRegion: Switch.optional(),
    ...PlaceFilter.shape,
    /** The first and last day on which the charge started. */
    from: Day.optional(),
    to: Day.optional(),
  }),
  returns: pageOf(Order).extend({
    totals: Totals,
    /** With `ownerId` or `partyId`: the part of `totals` that this owner's guests pay. */
    guestTotals: Totals.optional(),
  }),
});

export const getOrder = endpoint({
  method: 'GET',
  path: '/order/getDetail',
  summary: 'One order, with all that explains its bill',
  access: 'read:order',
  input: ById,
  returns: OrderDetail,
});

export const endOrder = endpoint({
  method: 'POST',
  path: '/order/end',
  summary: 'End an order that its pile left open, at its last reading. The pile is not told',
  access: 'write:order',
  input: ById.extend({ reason: Reason }),
  returns: Nothing,
});

export const settleOrder = endpoint({
  method: 'POST',
  path: '/order/settle',
  summary: 'Settle an order in review',
  access: 'write:order',
  input: ById.extend({
    reason: Reason,
    /** The energy to bill; 0 writes the order off. Without it, the recorded energy. */
    energyWh: numeric(z.int().min(0).max(10_000_000)).optional(),
    /** Needed when the order has no tariff. */
    tariffId: Id.optional(),
  }),
  returns: Nothing,
});

/** A pile's report of a stop that matched no order. It bills nothing, and is kept for an operator to see. */
export const UnmatchedStop = z.object({
  id: z.int(),
  pileId: z.int(),
  pileCode: z.string(),
  /** The id that the pile gave for the charge. */
  orderRef: z.string().nullable(),
  stoppedAt: Instant.nullable(),
  meterWh: z.number().nullable(),
  tag: z.string().nullable(),
  stopReason: z.string().nullable(),
  receivedAt: Instant,
  dismissed: z.boolean(),
});
export type UnmatchedStop = z.infer<typeof UnmatchedStop>;

export const listUnmatchedStops = endpoint({
  method: 'GET',
  path: '/unmatchedStop/getList',
  summary: 'List stops that fitted no order, newest first',
  access: 'read:order',
  input: PageQuery.extend({
    pileCode: text(48).optional(),
    dismissed: Switch.optional(),
    /** Stopped or received on or before this day. */
    to: Day.optional(),
  }),
  returns: pageOf(UnmatchedStop),
});

export const dismissUnmatchedStop = endpoint({
  method: 'POST',
  path: '/unmatchedStop/dismiss',
  summary: 'Mark an unmatched stop as seen',
  access: 'write:order',
  input: ById,
  returns: Nothing,
});
