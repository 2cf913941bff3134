import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { ById, Id, Instant, Nothing, Switch } from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';
import { LANGUAGES } from '../kernel/text';
import { Card } from '../owners/cards';

export const NOTICE_KINDS = ['finished', 'interrupted', 'planMissed', 'fault', 'request', 'money', 'service'] as const;
export type NoticeKind = (typeof NOTICE_KINDS)[number];

export const SIGN_IN_METHODS = ['code', 'link'] as const;
export type SignInMethod = (typeof SIGN_IN_METHODS)[number];

export const OwnerDevice = z.object({
  id: z.int(),
  method: z.enum(SIGN_IN_METHODS),
  /** WeChat signs it in by itself, and gets its notices. */
  hasWechat: z.boolean(),
  /** Such as "iPhone". Null when its browser does not say. */
  system: z.string().nullable(),
  createdAt: Instant,
  usedAt: Instant,
});
export type OwnerDevice = z.infer<typeof OwnerDevice>;

export const profile = endpoint({
  method: 'GET',
  path: '/me/profile',
  summary: 'Who is signed in, with their choices, devices, cars and cards',
  access: 'owner',
  returns: z.object({
    name: z.string(),
    phone: z.string(),
    language: z.enum(LANGUAGES),
    mutedNotices: z.array(z.enum(NOTICE_KINDS)),
    unreadNotices: z.int(),
    devices: z.array(OwnerDevice.extend({ isThis: z.boolean() })),
    /** Other customers' records with the same phone, which a sign-in by code may switch to. */
    others: z.array(z.object({ id: z.int(), name: z.string(), pileCount: z.int() })),
    cars: z.array(z.object({ id: z.int(), name: z.string() })),
    cards: z.array(
      Card.pick({ id: true, tag: true, label: true, blocked: true, validUntil: true }).extend({
        mayUnblock: z.boolean(),
      }),
    ),
    erasureAskedAt: Instant.nullable(),
  }),
});

export const choose = endpoint({
  method: 'POST',
  path: '/me/choose',
  summary: "Set the notices' language, or which of them are off",
  access: 'owner',
  input: z.object({
    language: z.enum(LANGUAGES).optional(),
    mutedNotices: z.array(z.enum(NOTICE_KINDS)).max(NOTICE_KINDS.length).optional(),
  }),
  returns: Nothing,
});

export const signOut = endpoint({
  method: 'POST',
  path: '/me/signOut',
  summary: "End this device's sign-in, or another of one's own",
  access: 'owner',
  input: z.object({ id: Id.optional() }),
  returns: Nothing,
});

export const switchTo = endpoint({
  method: 'POST',
  path: '/me/switchTo',
  summary: 'Go on as another record with the same phone',
  access: 'owner',
  input: ById,
  returns: Nothing,
});

export const notices = endpoint({
  method: 'GET',
  path: '/me/notices',
  summary: "One's notices, newest first",
  access: 'owner',
  input: PageQuery,
  returns: pageOf(
    z.object({
      id: z.int(),
      kind: z.enum(NOTICE_KINDS),
      text: z.string(),
      /** A page of the app. */
      path: z.string(),
      at: Instant,
      isRead: z.boolean(),
    }),
  ),
});

export const readNotices = endpoint({
  method: 'POST',
  path: '/me/readNotices',
  summary: 'Mark this notice and all earlier ones as read',
  access: 'owner',
  input: ById,
  returns: Nothing,
});

export const blockCard = endpoint({
  method: 'POST',
  path: '/me/blockCard',
  summary: "Block one's card, or unblock one that one blocked",
  access: 'owner',
  input: ById.extend({ blocked: Switch }),
  returns: Nothing,
});

export const download = endpoint({
  method: 'POST',
  path: '/me/download',
  summary: 'All that is stored about oneself, as a JSON file',
  access: 'owner',
  download: ['application/json'],
  returns: Nothing,
});

export const askErasure = endpoint({
  method: 'POST',
  path: '/me/askErasure',
  summary: "Ask staff to erase one's identity, or take that back",
  access: 'owner',
  input: z.object({ isWanted: Switch }),
  returns: Nothing,
});
