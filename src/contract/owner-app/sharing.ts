import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { ById, clearable, Day, Edit, Id, Instant, Nothing, numeric, Switch, text } from '../kernel/fields';
import { Phone } from '../kernel/formats';
import { UnpaidLimitFen } from '../shares/shares';
import { Clock, Price } from '../tariffs/rates';
import { ByCode, Offer, Prices } from './piles';
import { Secret } from './sign-in';

const OfferInput = z.object({
  isFamily: Switch,
  weekdays: z.array(z.int().min(1).max(7)).min(1).max(7),
  from: Clock,
  to: Clock,
  /** Yuan per kWh on top of the tariff. For family it is 0. */
  serviceFee: Price,
  validUntil: Day.nullable().default(null),
  unpaidLimitFen: UnpaidLimitFen.nullable().default(null),
});

const Debt = z.object({
  /** The reader's side. */
  role: z.enum(['host', 'guest']),
  personId: z.int(),
  personName: z.string(),
  /** The other side has been erased, so staff settle it. */
  isErased: z.boolean(),
  /** The host's collection code, as a picture. */
  url: z.string().nullable(),
  /** A negative `dueFen` is for the host to give back, after a correction. */
  orders: z.array(
    z.object({ id: z.int(), startedAt: Instant, energyWh: z.int(), dueFen: z.int(), isClaimed: z.boolean() }),
  ),
});
export type MyDebt = z.infer<typeof Debt>;

export const sharing = endpoint({
  method: 'GET',
  path: '/me/sharing',
  summary: "One's guests and hosts, what waits for an answer, and who owes whom",
  access: 'owner',
  returns: z.object({
    /** The part of a new share's fee that the host owes the platform, and the limit that is proposed for it. */
    platformPercent: z.number(),
    unpaidLimitFen: z.int(),
    /** One's own collection code. */
    url: z.string().nullable(),
    shares: z.array(
      z.object({
        id: z.int(),
        version: z.int(),
        role: z.enum(['host', 'guest']),
        pileCode: z.string(),
        personName: z.string(),
        /** The day on which it begins, while that is still to come. */
        beginsOn: z.string().nullable(),
        offer: Offer,
        platformPercent: z.number(),
      }),
    ),
    /** The host's list has only those that wait. A guest also sees those lately declined. */
    requests: z.array(
      z.object({
        id: z.int(),
        role: z.enum(['host', 'guest']),
        pileCode: z.string(),
        guestName: z.string(),
        phone: z.string(),
        note: z.string().nullable(),
        isDeclined: z.boolean(),
        at: Instant,
      }),
    ),
    invites: z.array(
      z.object({
        id: z.int(),
        role: z.enum(['host', 'guest']),
        pileCode: z.string(),
        token: z.string(),
        phone: z.string().nullable(),
        offer: Offer,
        expiresAt: Instant,
      }),
    ),
    debts: z.array(Debt),
    /** The payments that one confirmed lately, which can still be undone. */
    received: z.array(
      z.object({ id: z.int(), orderId: z.int(), personName: z.string().nullable(), amountFen: z.int(), at: Instant }),
    ),
    /** The platform's part of what one was paid directly. */
    platformDueFen: z.int(),
  }),
});

export const doorway = endpoint({
  method: 'GET',
  path: '/me/doorway',
  summary: 'What a sticker or an invitation leads to. A sticker says nothing about the owner',
  access: 'public',
  input: z.object({ pass: Secret }),
  returns: z.object({
    pileCode: z.string(),
    ratedKw: z.number(),
    prices: Prices,
    /** For a sticker: whether its owner would see a request. */
    takesRequests: z.boolean(),
    invite: z.object({ hostName: z.string(), offer: Offer }).nullable(),
  }),
});

export const invite = endpoint({
  method: 'POST',
  path: '/me/invite',
  summary: "Invite one person to one's pile: the holder of a phone, or else whoever opens the link first",
  access: 'owner',
  input: ByCode.extend({ phone: clearable(Phone), offer: OfferInput }),
  returns: z.object({ token: z.string() }),
});

export const dropInvite = endpoint({
  method: 'POST',
  path: '/me/dropInvite',
  summary: 'Withdraw an invitation, or turn one down',
  access: 'owner',
  input: ById,
  returns: Nothing,
});

export const acceptInvite = endpoint({
  method: 'POST',
  path: '/me/acceptInvite',
  summary: 'Accept an invitation',
  access: 'owner',
  input: z.object({ pass: Secret }),
  returns: Nothing,
});

export const ask = endpoint({
  method: 'POST',
  path: '/me/ask',
  summary: 'Ask the owner of the pile with this sticker to share it',
  access: 'owner',
  input: z.object({ pass: Secret, note: clearable(text(100)) }),
  returns: Nothing,
});

export const answer = endpoint({
  method: 'POST',
  path: '/me/answer',
  summary: 'Approve a request with an offer. With null, its host declines it or its sender withdraws it',
  access: 'owner',
  input: ById.extend({ offer: OfferInput.nullable() }),
  returns: Nothing,
});

export const editGuest = endpoint({
  method: 'POST',
  path: '/me/editGuest',
  summary: "Change a guest's terms from now on. They are told",
  access: 'owner',
  input: ById.extend({ version: Edit.shape.version, offer: OfferInput }),
  returns: Nothing,
});

export const endSharing = endpoint({
  method: 'POST',
  path: '/me/endSharing',
  summary: 'End a share, as its host or its guest. What is owed stays owed',
  access: 'owner',
  input: ById,
  returns: Nothing,
});

const Orders = z.object({ orderIds: z.array(Id).min(1).max(500) });
/** Refused if the orders no longer come to this. */
const ShownOrders = Orders.extend({ shownFen: numeric(z.int().min(-1e9).max(1e9)) });

export const claimPaid = endpoint({
  method: 'POST',
  path: '/me/claimPaid',
  summary: 'Tell the host that one has paid them for these charges',
  access: 'owner',
  input: ShownOrders,
  returns: Nothing,
});

export const dropClaim = endpoint({
  method: 'POST',
  path: '/me/dropClaim',
  summary: 'Take that back or, as the host, say that nothing has arrived',
  access: 'owner',
  input: Orders,
  returns: Nothing,
});

export const confirmPaid = endpoint({
  method: 'POST',
  path: '/me/confirmPaid',
  summary: 'Record that a guest has paid one directly. One then owes the platform its part',
  access: 'owner',
  input: ShownOrders,
  returns: Nothing,
});

export const undoPaid = endpoint({
  method: 'POST',
  path: '/me/undoPaid',
  summary: 'Undo a confirmation that was a mistake',
  access: 'owner',
  input: ById,
  returns: Nothing,
});

/** The app makes a photo smaller than this before it sends it. */
export const MAX_PICTURE_BYTES = 4 * 1024 * 1024;

export const setCollectionCode = endpoint({
  method: 'POST',
  path: '/me/setCollectionCode',
  summary: "Store a picture of one's WeChat or Alipay collection code, for guests who owe one money",
  access: 'owner',
  upload: { maxBytes: MAX_PICTURE_BYTES },
  returns: Nothing,
});

export const dropCollectionCode = endpoint({
  method: 'POST',
  path: '/me/dropCollectionCode',
  summary: 'Delete that picture',
  access: 'owner',
  returns: Nothing,
});
