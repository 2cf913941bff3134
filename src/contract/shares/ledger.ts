import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { Day, Id, Instant, Switch, text } from '../kernel/fields';
import { listQuery, PageQuery, pageOf } from '../kernel/paging';

/** What a person is in an order. */
export const SHARE_ROLES = ['guest', 'host'] as const;
export type ShareRole = (typeof SHARE_ROLES)[number];

/** `cash` is the money that the platform holds, and `income` is what it has earned. */
export const LEDGER_PARTIES = [...SHARE_ROLES, 'cash', 'income'] as const;
export type LedgerParty = (typeof LEDGER_PARTIES)[number];

/** An `adjustment` is any change to a bill after the first. A `reversal` undoes a payment, a payout or a refund.
 * `direct` is a guest's payment straight to the host. */
export const LEDGER_CAUSES = ['bill', 'adjustment', 'payment', 'payout', 'refund', 'reversal', 'direct'] as const;
export type LedgerCause = (typeof LEDGER_CAUSES)[number];

/** `owes` is a debt to the platform, and `isOwed` is a debt of the platform. */
const Standing = z.enum(['owes', 'isOwed']);

const PersonFilters = {
  /** A guest's or a host's id as an owner. */
  personId: Id.optional(),
  /** Part of their name. */
  name: text(100).optional(),
};

const dependsOn = ['order', 'sharePayment', 'owner'];

export const listLedgerLines = endpoint({
  method: 'GET',
  path: '/shareLedger/getList',
  summary: "List the double-entry lines of guests' orders, newest first. Lines are only ever added",
  access: 'read:share',
  input: PageQuery.extend({
    ...PersonFilters,
    orderId: Id.optional(),
    party: z.enum(LEDGER_PARTIES).optional(),
    cause: z.enum(LEDGER_CAUSES).optional(),
    from: Day.optional(),
    to: Day.optional(),
  }),
  returns: pageOf(
    z.object({
      id: z.int(),
      orderId: z.int(),
      cause: z.enum(LEDGER_CAUSES),
      party: z.enum(LEDGER_PARTIES),
      personId: z.int().nullable(),
      personName: z.string().nullable(),
      /** Each line has one of the two. A debit raises what a person owes, or the platform's cash. */
      debitFen: z.int().nullable(),
      creditFen: z.int().nullable(),
      at: Instant,
    }),
  ),
  dependsOn,
});

const Owing = z.object({
  /** What is owed to the platform, and what the platform owes. Orders are not set off against each other. */
  owesFen: z.int(),
  isOwedFen: z.int(),
});

export const listBalances = endpoint({
  method: 'GET',
  path: '/shareBalance/getList',
  summary: 'List what each guest and host owes and is owed. Those who are square are left out',
  access: 'read:share',
  input: listQuery(['owesFen', 'isOwedFen', 'netFen']).extend({ ...PersonFilters, standing: Standing.optional() }),
  returns: pageOf(
    Owing.extend({
      /** Their id as an owner. */
      id: z.int(),
      name: z.string(),
      /** `owesFen` less `isOwedFen`. */
      netFen: z.int(),
    }),
  ).extend({
    /** Of all that the caller may see, whatever the filters: cash + owes = isOwed + income. */
    totals: Owing.extend({ cashFen: z.int(), incomeFen: z.int() }),
  }),
  dependsOn,
});

/** `reassigned`: the order is no longer this person's in this role. `unbilled`: it is back in review.
 * `partDue`: the host was paid by the guest, and holds the platform's part. */
export const DEBT_GROUNDS = ['billed', 'unbilled', 'refunded', 'reassigned', 'partDue'] as const;

/** What is open between the platform and one person, over one order. */
export const Debt = Owing.extend({
  id: z.int(),
  orderId: z.int(),
  role: z.enum(SHARE_ROLES),
  personId: z.int(),
  personName: z.string(),
  ground: z.enum(DEBT_GROUNDS),
  /** Money has to go back: the guest has paid too much, or the host has been paid too much. */
  isOverpaid: z.boolean(),
});
export type Debt = z.infer<typeof Debt>;

export const listDebts = endpoint({
  method: 'GET',
  path: '/shareDebt/getList',
  summary: 'List what is still open, by order and person, newest order first',
  access: 'read:share',
  input: PageQuery.extend({
    ...PersonFilters,
    orderId: Id.optional(),
    role: z.enum(SHARE_ROLES).optional(),
    isOverpaid: Switch.optional(),
  }),
  returns: pageOf(Debt),
  dependsOn,
});
