import type { Generated } from 'kysely';
import type { OrderStatus, StartMethod } from '../../../contract/orders/orders';
import type { StartRefusal } from '../../../contract/orders/refused-starts';
import type { Line } from '../../../pricing/bill';
import type { TopicsOf } from '../../kernel/tables';
import type { Bit, JsonText } from '../../platform/db/columns';
import type { Measure } from './measures';

/** What happened, as we were told. Everything else about an order is worked out from this and its readings. */
interface OrderFacts {
  pileId: number;
  connector: number;
  /** The content of the start and of the stop, by which a repeat is known. */
  startKey: string;
  stopKey: string | null;
  /** The pile's own name for the charge, and the `PileRecord` of it, where the pile names its charges. */
  pileRef: string | null;
  pileAccount: JsonText | null;
  /** History from another platform. Its `startKey` is that platform's id, or its content. */
  imported: Generated<Bit>;
  startMethod: StartMethod;
  tag: string | null;
  /** As they were at the start. */
  ownerId: number | null;
  payerId: number | null;
  carId: number | null;
  /** The member of the owner's family who started it. */
  driverId: number | null;
  /** For a guest: the share, and its fee at the start. */
  shareId: number | null;
  shareMilliFen: number | null;
  platformBasisPoints: number | null;
  departmentId: number | null;
  clientId: number | null;
  regionCode: string | null;
  ratedW: number;
  startReportedAtMs: number | null;
  startArrivedAtMs: number;
  startMilliWh: number | null;
  stopReportedAtMs: number | null;
  stopArrivedAtMs: number | null;
  stopMilliWh: number | null;
  stopReason: string | null;
  /** Null while it is open. */
  endedBy: 'pile' | 'nextStart' | 'operator' | null;
  /** Flags that record an event, and so cannot be worked out again. */
  notedFlags: JsonText;
  /** Set once an operator has settled it; its bill is then final. */
  settledWh: number | null;
  /** An amount that staff set in place of the tariff's. */
  settledFen: number | null;
  /** Staff chose the payer, so no later change of cards, shares or owners moves the order. */
  isPayerSet: Generated<Bit>;
  decidedBy: string | null;
  decidedAtMs: number | null;
  decisionReason: string | null;
  /** What the guest has paid, and what the owner has been paid. */
  paidFen: Generated<number>;
  paidOutFen: Generated<number>;
  refundedAtMs: number | null;
  /** Set once its readings are deleted. What it measured is then final. */
  prunedAtMs: number | null;
}

interface OrderFigures {
  status: OrderStatus;
  startedAtMs: number;
  /** The business day of the start. */
  day: string;
  endedAtMs: number | null;
  energyWh: Generated<number>;
  amountFen: number | null;
  /** Parts of the amount, whose rest is electricity. */
  serviceFen: Generated<number>;
  surchargeFen: Generated<number>;
  /** Set when it is billed under tiers: their cycle, and the pile's usage in that before this order. */
  tierCycle: string | null;
  tierUsedWh: number | null;
  /** How a guest's amount is split. */
  ownerFen: number | null;
  platformFen: number | null;
  powerW: number | null;
  tariffVersionId: number | null;
  flags: JsonText;
  /** The `MeterFigures` behind its flags, if they have some. */
  flagFigures: JsonText | null;
  estimated: Generated<Bit>;
  /** How much less it would have cost: see `Alternatives` in pricing. */
  pluggedInSavingFen: Generated<number>;
  shiftedSavingFen: Generated<number>;
  scheduleSavingFen: Generated<number>;
  /** Set while the figures lag behind the facts. */
  staleSinceMs: number | null;
  /** What it has added to `dailyTotals`. */
  rolledUp: JsonText | null;
}

/** A reading's values can be missing, but a primary key cannot hold null. */
export const NOT_REPORTED = -1;

interface OrderTables {
  orders: { id: Generated<number> } & OrderFacts & OrderFigures;
  /** The first four columns are the key, so the same reading is stored once. A row with no value is a `bootMark`. */
  readings: {
    orderId: number;
    reportedAtMs: number;
    milliWh: number;
    powerW: number;
    arrivedAtMs: number;
    /** The number of the event that brought it, which its order's `PileRecord` may lack. */
    sequence: number;
    /** Its register is labelled as another than the connector's own. */
    elsewhere: Generated<Bit>;
  };
  /** Confirmed readings that have yet to be moved to `readings`, which takes a moment: see `storeSentReadings`. */
  readingLots: { id: Generated<number>; readings: JsonText };
  billLines: { orderId: number; position: number } & Line;
  /** Each month ('2026-03') or year ('2026') in which a pile was billed under tiers, or given an opening usage. */
  tierCycles: { pileId: number; cycle: string; openingWh: Generated<number> };
  unmatchedStops: {
    id: Generated<number>;
    pileId: number;
    stopKey: string;
    orderRef: string | null;
    reportedAtMs: number | null;
    milliWh: number | null;
    tag: string | null;
    stopReason: string | null;
    arrivedAtMs: number;
    dismissed: Generated<Bit>;
  };
  refusedStarts: {
    id: Generated<number>;
    pileId: number;
    /** The pile's, at the time. */
    ownerId: number | null;
    tag: string | null;
    reason: StartRefusal;
    atMs: number;
    /** A card has been accepted since. */
    isOvertaken: Generated<Bit>;
  };
  /** Whom a charge was allowed for, until its pile reports it by this name alone. */
  expectedCharges: { id: Generated<number>; pileId: number; pileRef: string; tag: string };
  /** Finished orders, added up. A key cannot hold null, so 0 is no department and '' is no province. Sum over `part`. */
  dailyTotals: {
    day: string;
    departmentId: number;
    clientId: number;
    province: string;
    part: Generated<number>;
  } & Record<Measure, number>;
  /** All orders, counted by what the order list filters on. Triggers keep it. On PostgreSQL it has parts too. */
  orderCounts: {
    day: string;
    departmentId: number;
    clientId: number;
    province: string;
    status: OrderStatus;
    imported: Bit;
    flagged: Bit;
  } & Record<'orders' | 'energyWh' | 'amountFen' | 'firstMs' | 'lastMs', number>;
}

declare module '../../platform/db/database' {
  interface Tables extends OrderTables {}
}

export const orderTopics: TopicsOf<OrderTables> = {
  orders: 'order',
  readings: null,
  readingLots: null,
  billLines: null,
  tierCycles: 'order',
  unmatchedStops: 'unmatchedStop',
  refusedStarts: 'refusedStart',
  expectedCharges: null,
  dailyTotals: null,
  orderCounts: null,
};

/** As `staleSinceMs`: the order is still stale, but has had no reading since a thread began to price it. */
export const BEING_PRICED = 0;
