import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { ById, Day, Id, Instant, Reason, text } from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';
import { EditedRates } from '../tariffs/tariffs';

export const REPRICING_STATUSES = ['previewing', 'previewed', 'running', 'done'] as const;
export type RepricingStatus = (typeof REPRICING_STATUSES)[number];

export const ITEM_OUTCOMES = ['waiting', 'done', 'skipped'] as const;
export type ItemOutcome = (typeof ITEM_OUTCOMES)[number];

const Request = z.object({
  /** The first and last day on which the charges started. */
  from: Day,
  to: Day,
  reason: Reason,
  /** The orders of this pile, or those that were priced by this tariff, or those that are both. */
  pileCode: text(48).optional(),
  tariffId: Id.optional(),
  /** Without it, `tariffId` as its versions stand now, or else the pile's present tariff. */
  toTariffId: Id.optional(),
  /** A version of `tariffId` that has begun, whose right prices are the three fields below. Only its orders are repriced. */
  mendVersionId: Id.optional(),
  ...EditedRates.partial().shape,
});

export const Repricing = z.object({
  id: z.int(),
  status: z.enum(REPRICING_STATUSES),
  pileCode: z.string().nullable(),
  tariffName: z.string().nullable(),
  toTariffName: z.string(),
  mendsPrices: z.boolean(),
  from: z.string(),
  to: z.string(),
  reason: z.string(),
  by: z.string(),
  at: Instant,
  /** How many orders the request covers, and how many of them the preview has been through. */
  covered: z.int(),
  examined: z.int(),
  /** The orders that change, and their billed amounts. Null until the preview is complete. */
  orders: z.int().nullable(),
  beforeFen: z.int().nullable(),
  afterFen: z.int().nullable(),
  /** Orders that stay as they are, because staff set their amount or refunded them. */
  kept: z.int(),
  done: z.int(),
  /** Orders that stay as they are, because they changed between the preview and their turn. */
  skipped: z.int(),
});
export type Repricing = z.infer<typeof Repricing>;

export const previewReprice = endpoint({
  method: 'POST',
  path: '/order/previewReprice',
  summary: 'Work out what a repricing would change. A large one is still `previewing` in the reply',
  access: 'correct:order',
  heavy: true,
  input: Request,
  returns: Repricing,
});

export const reprice = endpoint({
  method: 'POST',
  path: '/order/reprice',
  summary: "Reprice a pile's or a tariff's orders between two days, as a job",
  access: 'correct:order',
  heavy: true,
  /** With the `id` of its preview, it is refused if the figures have changed since. */
  input: Request.extend({ previewId: Id.optional() }),
  returns: Repricing,
});

export const getRepricing = endpoint({
  method: 'GET',
  path: '/repricing/getDetail',
  summary: 'One repricing or its preview, with its progress',
  access: 'correct:order',
  input: ById,
  returns: Repricing,
  dependsOn: ['repricingItem'],
});

export const listRepricings = endpoint({
  method: 'GET',
  path: '/repricing/getList',
  summary: 'List the repricings that were started, newest first',
  access: 'correct:order',
  input: PageQuery,
  returns: pageOf(Repricing),
  dependsOn: ['repricingItem'],
});

export const RepricingItem = z.object({
  /** The order's. */
  id: z.int(),
  pileCode: z.string(),
  startedAt: Instant,
  payerName: z.string().nullable(),
  energyWh: z.int(),
  /** Both are null for an order with no bill yet, or so long that it is priced apart. */
  beforeFen: z.int().nullable(),
  afterFen: z.int().nullable(),
  /** Its month is closed and its amount changes, which makes an adjustment. */
  isClosed: z.boolean(),
  paidFen: z.int(),
  outcome: z.enum(ITEM_OUTCOMES),
});
export type RepricingItem = z.infer<typeof RepricingItem>;

export const listRepricingItems = endpoint({
  method: 'GET',
  path: '/repricingItem/getList',
  summary: 'List the orders that a repricing changes',
  access: 'correct:order',
  input: PageQuery.extend({ repricingId: Id.optional(), outcome: z.enum(ITEM_OUTCOMES).optional() }),
  returns: pageOf(RepricingItem),
});
