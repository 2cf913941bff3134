import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import {
  ById,
  clearable,
  Day,
  Deletion,
  Edit,
  Id,
  Instant,
  Nothing,
  numeric,
  Reason,
  Saved,
  Switch,
  text,
} from '../kernel/fields';
import { PileCode } from '../kernel/formats';
import { listQuery, PageQuery, pageOf } from '../kernel/paging';
import { says } from '../kernel/text';
import { Clock, Price } from '../tariffs/rates';
import { SHARE_ROLES } from './ledger';

export const SHARE_STATUSES = ['upcoming', 'active', 'ended'] as const;

const Terms = z.object({
  validUntil: z.string().nullable(),
  weekdays: z.array(z.int()),
  from: z.string(),
  to: z.string(),
  serviceFee: z.string(),
  platformPercent: z.number(),
  /** Their charges are the host's own, and they owe nothing. */
  isFamily: z.boolean(),
});

/** An owner's permission for a neighbour to charge on their pile, with the terms that hold now, or held last. */
export const Share = Terms.extend({
  id: z.int(),
  version: z.int(),
  status: z.enum(SHARE_STATUSES),
  pileId: z.int(),
  pileCode: z.string(),
  ownerId: z.int(),
  ownerName: z.string(),
  guestId: z.int(),
  guestName: z.string(),
  unpaidLimitFen: z.int().nullable(),
  /** A guest needs a card or the owners' app to charge. */
  guestCardCount: z.int(),
  validFrom: z.string(),
  /** When these terms replaced earlier ones. */
  revisedAt: Instant.nullable(),
  /** Terms that will replace these. */
  nextTerms: Terms.extend({ fromAt: Instant }).nullable(),
  endedAt: Instant.nullable(),
  orderCount: z.int(),
  /** The guest's other shares of this pile that have not ended. */
  otherShareCount: z.int(),
});
export type Share = z.infer<typeof Share>;

export const PlatformPercent = numeric(
  z
    .number()
    .min(0)
    .max(100)
    .refine(
      (percent) => Number(percent.toFixed(2)) === percent,
      says({ zh: '最多 2 位小数', en: 'May have up to 2 decimals' }),
    ),
);

export const UnpaidLimitFen = numeric(z.int().min(0).max(10_000_000));

export const listShares = endpoint({
  method: 'GET',
  path: '/share/getList',
  summary: 'List shares, newest first',
  access: 'read:share',
  input: PageQuery.extend({
    status: z.enum(SHARE_STATUSES).optional(),
    pileId: Id.optional(),
    /** Part of a code. */
    pileCode: text(48).optional(),
    /** As host or as guest. */
    ownerId: Id.optional(),
    /** Part of the host's or the guest's name. */
    name: text(100).optional(),
  }),
  returns: pageOf(Share),
  dependsOn: ['pile', 'owner', 'card', 'workOrder'],
});

export const editShare = endpoint({
  method: 'POST',
  path: '/share/doEdit',
  summary: "Let a neighbour's cards charge on a pile. An edit holds from now, or from a later `validFrom`",
  access: 'write:share',
  input: Edit.extend({
    pileCode: PileCode,
    /** The guest's id as an owner. */
    guestId: Id,
    validFrom: Day,
    validUntil: clearable(Day),
    /** The days on which the hours open; 1 is Monday. All of them, unless given. */
    weekdays: z.array(z.int().min(1).max(7)).min(1).max(7).optional(),
    /** The hours may run past midnight, and equal ends mean 24 hours. */
    from: Clock,
    to: Clock,
    /** Yuan per kWh, on top of the pile's tariff. */
    serviceFee: Price,
    /** The platform's percentage of the service fee, to two decimals. */
    platformPercent: PlatformPercent,
    isFamily: Switch.optional(),
    /** While the guest owes more than this on the pile, they cannot start it. */
    unpaidLimitFen: clearable(UnpaidLimitFen),
    /** Accepts hours that another share already gives this guest. By default only a store from an older release does. */
    allowOverlap: Switch.optional(),
  }).refine(({ validFrom, validUntil }) => !validUntil || validUntil >= validFrom, {
    path: ['validUntil'],
    ...says({ zh: '不能早于生效日期', en: 'Cannot be before the first day' }),
  }),
  returns: Saved,
});

export const endShare = endpoint({
  method: 'POST',
  path: '/share/end',
  summary: 'End a share now. Charges that have already started keep its terms',
  access: 'write:share',
  input: ById.extend({
    /** Also ends the guest's other shares of this pile. */
    withOthers: Switch.optional(),
  }),
  returns: Nothing,
});

export const deleteShares = endpoint({
  method: 'POST',
  path: '/share/doDelete',
  summary: 'Delete shares that have no orders',
  access: 'delete:share',
  input: Deletion,
  returns: Nothing,
});

/** `unbilled` is still charging or in review; `paid` awaits the owner's payout; `settled` owes nobody anything.
 * In `partDue` the guest has paid the host, who owes the platform its part. */
export const PAYMENT_STATES = ['unbilled', 'unpaid', 'paid', 'settled', 'refunded', 'partDue'] as const;
export type PaymentState = (typeof PAYMENT_STATES)[number];

const Split = z.object({ amountFen: z.int(), ownerFen: z.int(), platformFen: z.int() });

export const GuestOrder = z.object({
  id: z.int(),
  state: z.enum(PAYMENT_STATES),
  pileId: z.int(),
  pileCode: z.string(),
  ownerId: z.int().nullable(),
  ownerName: z.string().nullable(),
  guestId: z.int().nullable(),
  guestName: z.string().nullable(),
  startedAt: Instant,
  energyWh: z.int(),
  amountFen: z.int().nullable(),
  ownerFen: z.int().nullable(),
  platformFen: z.int().nullable(),
  /** What the guest has paid so far, and what has been paid out to the owner. */
  paidFen: z.int(),
  paidOutFen: z.int(),
});
export type GuestOrder = z.infer<typeof GuestOrder>;

export const listGuestOrders = endpoint({
  method: 'GET',
  path: '/shareOrder/getList',
  summary: "List guests' orders, with the totals of all that match and are billed",
  access: 'read:share',
  input: listQuery(['startedAt', 'amountFen']).extend({
    id: Id.optional(),
    shareId: Id.optional(),
    state: z.enum(PAYMENT_STATES).optional(),
    pileCode: text(48).optional(),
    /** Part of the host's or the guest's name. */
    name: text(100).optional(),
    /** The first and last day on which the charge started. */
    from: Day.optional(),
    to: Day.optional(),
  }),
  returns: pageOf(GuestOrder).extend({ totals: Split }),
  dependsOn: ['order', 'sharePayment'],
});

export const PAYMENT_KINDS = ['payment', 'payout', 'refund'] as const;
export type PaymentKind = (typeof PAYMENT_KINDS)[number];

export const SharePayment = z.object({
  id: z.int(),
  orderId: z.int(),
  kind: z.enum(PAYMENT_KINDS),
  /** The guest who paid or was paid back. In a payout, the host. */
  personId: z.int().nullable(),
  personName: z.string().nullable(),
  /** What it added to the platform's cash. */
  cashFen: z.int(),
  guestFen: z.int(),
  /** `earnedFen` in a payment or a refund, and `paidOutFen` in a payout. Add up those two, not this. */
  ownerFen: z.int(),
  /** The host's part of the guest's money, and what was paid to the host. */
  earnedFen: z.int(),
  paidOutFen: z.int(),
  platformFen: z.int(),
  /** A reversal has the kind of the record that it undoes, and the opposite figures. */
  reversesId: z.int().nullable(),
  reversedById: z.int().nullable(),
  /** One of the two records of a guest's payment straight to the host. They are reversed together. */
  isDirect: z.boolean(),
  note: z.string().nullable(),
  by: z.string(),
  at: Instant,
});
export type SharePayment = z.infer<typeof SharePayment>;

export const listSharePayments = endpoint({
  method: 'GET',
  path: '/sharePayment/getList',
  summary: 'List payments, payouts and refunds, newest first. A refund has the negative of all three figures',
  access: 'read:share',
  input: PageQuery.extend({
    orderId: Id.optional(),
    kind: z.enum(PAYMENT_KINDS).optional(),
    personId: Id.optional(),
    /** Part of the person's name. */
    name: text(100).optional(),
  }),
  returns: pageOf(SharePayment),
  dependsOn: ['owner'],
});

/** The amount that the caller showed or moved. If another is due by now, the call gets 409 and records nothing. */
const ShownFen = numeric(z.int().min(-1e12).max(1e12));

const Settlement = z.object({
  /** The orders' ids. All are recorded, or none. */
  ids: Deletion.shape.ids,
  /** Such as the bank's reference. */
  note: clearable(text(200)),
  /** The total of all the orders. */
  shownFen: ShownFen.optional(),
});

export const recordPayments = endpoint({
  method: 'POST',
  path: '/sharePayment/pay',
  summary: 'Record that guests have paid what they owe for these orders',
  access: 'write:share',
  input: Settlement,
  returns: Nothing,
});

export const recordPayouts = endpoint({
  method: 'POST',
  path: '/sharePayment/payOut',
  summary: 'Record that owners have been paid their part of these paid orders',
  access: 'write:share',
  input: Settlement,
  returns: Nothing,
});

export const recordRefund = endpoint({
  method: 'POST',
  path: '/sharePayment/refund',
  summary: "Refund a paid order in full, reversing the guest's, the owner's and the platform's figures",
  access: 'write:share',
  input: ById.extend({ reason: Reason, shownFen: ShownFen.optional() }),
  returns: Nothing,
});

export const recordPayBack = endpoint({
  method: 'POST',
  path: '/sharePayment/payBack',
  summary:
    'Record that an overpayment went back: to a guest, as a negative payment, or from a host, as a negative payout',
  access: 'write:share',
  input: Settlement.omit({ ids: true }).extend({ orderId: Id, role: z.enum(SHARE_ROLES), personId: Id }),
  returns: Nothing,
});
