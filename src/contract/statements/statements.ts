import * as z from 'zod';
import { BANDS } from '../../pricing/tariff';
import { endpoint } from '../kernel/endpoint';
import { Id, Instant, Month, Nothing, text } from '../kernel/fields';
import { listQuery, pageOf } from '../kernel/paging';

/**
 * What an amount is made of. The four add up to it. `unsplitFen` is the part that was frozen by a release which kept
 * no split; where that is all of it, the other three are null.
 */
const Split = z.object({
  electricityFen: z.int().nullable(),
  /** The tariff's service fee, and a guest's fee to the host. */
  serviceFen: z.int().nullable(),
  surchargeFen: z.int().nullable(),
  unsplitFen: z.int(),
});
export type Split = z.infer<typeof Split>;

/** The split is that of `totalFen`. */
const Totals = Split.extend({
  /** Count, energy and cost cover the owner's charges that started in the month, on their own piles and as a guest. */
  orderCount: z.int(),
  energyWh: z.int(),
  costFen: z.int(),
  /** For charges of closed months that arrived late or were corrected. */
  adjustmentWh: z.int(),
  adjustmentFen: z.int(),
  /** Cost and adjustments together. */
  totalFen: z.int(),
  /** What they earned from guests, with its own adjustments. */
  incomeFen: z.int(),
});
export type StatementTotals = z.infer<typeof Totals>;

/** A band's energy and cost. `band` is null for energy that has no band. */
const BandTotal = z.object({ band: z.enum(BANDS).nullable(), energyWh: z.int(), amountFen: z.int() });
export type BandTotal = z.infer<typeof BandTotal>;

/** A host's income has no split: its three parts are null. */
const StatementLine = Split.extend({
  orderId: z.int(),
  /** `own`: the owner charged on their pile. `guest`: on a neighbour's. `host`: a neighbour charged on theirs. */
  role: z.enum(['own', 'guest', 'host']),
  /** The closed month that this line adjusts. */
  adjusts: z.string().nullable(),
  startedAt: Instant,
  /** In a closed month, these four are as they were when it was closed. */
  pileCode: z.string().nullable(),
  carName: z.string().nullable(),
  refunded: z.boolean(),
  /** It was made before the pile's installation was accepted. */
  trial: z.boolean(),
  energyWh: z.int(),
  amountFen: z.int(),
  bands: z.array(BandTotal),
});
export type StatementLine = z.infer<typeof StatementLine>;

const Car = z.object({ id: z.int(), vin: z.string(), plate: z.string().nullable() });

export const Statement = Totals.extend({
  month: z.string(),
  ownerId: z.int(),
  ownerName: z.string(),
  /** Masked. */
  phone: z.string(),
  /** Null for the owner's whole statement. */
  car: Car.nullable(),
  /** All of the owner's cars. */
  cars: z.array(Car),
  /** Null while the month is open, and its figures may still change. */
  closedAt: Instant.nullable(),
  /** Charges that are left out, because they are in review or have not ended: now, or when the month was closed. */
  waitingCount: z.int(),
  /** The bands add up to `energyWh` and `costFen`. A band's amount includes its fee and surcharge. */
  bands: z.array(BandTotal),
  lines: z.array(StatementLine),
});
export type Statement = z.infer<typeof Statement>;

const STALE_ON = ['order', 'sharePayment', 'owner', 'car'];

export const listStatements = endpoint({
  method: 'GET',
  path: '/statement/getList',
  summary: "Every owner's totals for a month. The id is the owner's",
  access: 'read:statement',
  input: listQuery(['ownerName']).extend({
    /** The last month that has ended, unless given. */
    month: Month.optional(),
    /** Part of a name, a whole phone number or its last four digits. */
    keyword: text(100).optional(),
  }),
  returns: pageOf(Totals.extend({ id: z.int(), month: z.string(), ownerName: z.string(), phone: z.string() })),
  dependsOn: STALE_ON,
});

export const getStatement = endpoint({
  method: 'GET',
  path: '/statement/getDetail',
  summary:
    "An owner's statement for a month, or that of one of their cars. A charge belongs to the month it started in",
  access: 'read:statement',
  input: z.object({ ownerId: Id, month: Month.optional(), carId: Id.optional() }),
  returns: Statement,
  dependsOn: STALE_ON,
});

export const getStatementMonth = endpoint({
  method: 'GET',
  path: '/statement/getMonth',
  summary: 'Whether a month is closed, and what closing it would leave out',
  access: 'read:statement',
  input: z.object({ month: Month.optional() }),
  returns: z.object({
    month: z.string(),
    /** `running` has not ended yet. `closing` is under way, or was interrupted: closing it again carries on. */
    state: z.enum(['running', 'open', 'closing', 'closed']),
    closedAt: Instant.nullable(),
    closedBy: z.string().nullable(),
    waitingCount: z.int(),
  }),
  dependsOn: ['order'],
});

export const getStatementTotals = endpoint({
  method: 'GET',
  path: '/statement/getTotals',
  summary: 'The sums of all the statements of a month that the caller may see',
  access: 'read:statement',
  input: z.object({ month: Month.optional() }),
  // It does not depend on `order`: on a large fleet it takes seconds, and orders change all the time.
  returns: Totals.extend({ month: z.string(), summedAt: Instant }),
});

export const getClosingChecklist = endpoint({
  method: 'GET',
  path: '/statement/getChecklist',
  summary: 'What should be settled before a month is closed, counted from the beginning through its last day',
  access: 'read:statement',
  input: z.object({ month: Month.optional() }),
  returns: z.object({
    month: z.string(),
    lastDay: z.string(),
    inReview: z.int(),
    stillOpen: z.int(),
    /** Those that nobody has marked as seen. */
    unmatchedStops: z.int(),
    unpaidGuestOrders: z.int(),
    /** Money that has to go back to a guest or come back from a host, of any month. */
    overpayments: z.int(),
    /** Finished orders whose amounts may be about to change. */
    beingPriced: z.int(),
  }),
  dependsOn: ['order', 'unmatchedStop', 'sharePayment'],
});

export const closeMonth = endpoint({
  method: 'POST',
  path: '/statement/close',
  summary: "Freeze everyone's statements for a month that has ended, and all months before it. It cannot be undone",
  access: 'write:statement',
  wholeScope: true,
  input: z.object({ month: Month }),
  returns: Nothing,
});
