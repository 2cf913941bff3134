import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { ById, Id, Instant, numeric, Reason } from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';
import { Effect, OrderFigures, Shown } from './effect';

const Correction = ById.extend({
  reason: Reason,
  /** Null goes back to what the meter says. */
  energyWh: numeric(z.int().min(0).max(10_000_000)).nullable().optional(),
  /** Its version at the order's start applies. */
  tariffId: Id.optional(),
  /** Null goes back to what the tariff gives. So does a new energy or tariff without an amount. */
  amountFen: numeric(z.int().min(0).max(100_000_000)).nullable().optional(),
  /** One who has had a share of the pile from its owner pays as a guest. Anyone else gets the order as their own. */
  payerId: Id.optional(),
});

export const previewCorrection = endpoint({
  method: 'POST',
  path: '/order/previewCorrection',
  summary: 'What a correction would change. Nothing is stored',
  access: 'correct:order',
  input: Correction,
  returns: Effect,
});

export const correctOrder = endpoint({
  method: 'POST',
  path: '/order/correct',
  summary: "Correct a finished order's energy, tariff, amount or payer",
  access: 'correct:order',
  input: Correction.extend(Shown.shape),
  returns: Effect,
});

/** `id` is that of a payment, a payout or a refund. */
const Reversal = ById.extend({ reason: Reason });

export const previewReversal = endpoint({
  method: 'POST',
  path: '/sharePayment/previewReversal',
  summary: 'What reversing a payment, a payout or a refund would change. Nothing is stored',
  access: 'correct:order',
  input: Reversal,
  returns: Effect,
});

export const reversePayment = endpoint({
  method: 'POST',
  path: '/sharePayment/reverse',
  summary: 'Reverse a payment, a payout or a refund that was recorded by mistake. Takes `write:share` too',
  access: 'correct:order',
  input: Reversal.extend(Shown.shape),
  returns: Effect,
});

export const CHANGE_KINDS = [
  'correction',
  'repricing',
  'transfer',
  'retirement',
  'handoverMended',
  'openingUsage',
  'reversal',
] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

export const OrderChange = z.object({
  id: z.int(),
  orderId: z.int(),
  kind: z.enum(CHANGE_KINDS),
  reason: z.string().nullable(),
  by: z.string(),
  at: Instant,
  before: OrderFigures,
  after: OrderFigures,
});
export type OrderChange = z.infer<typeof OrderChange>;

export const listOrderChanges = endpoint({
  method: 'GET',
  path: '/orderChange/getList',
  summary: 'List what staff have changed about billed orders, newest first',
  access: 'read:order',
  input: PageQuery.extend({ orderId: Id.optional() }),
  returns: pageOf(OrderChange),
});
