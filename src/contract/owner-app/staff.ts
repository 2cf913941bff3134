import { z } from 'zod';
import { ADMIN_ROLE } from '../kernel/access';
import { endpoint } from '../kernel/endpoint';
import { clearable, folded, Id, Instant, Nothing, Switch } from '../kernel/fields';
import { says } from '../kernel/text';
import { PileChoice } from '../piles/pile-choice';
import { PlatformPercent, UnpaidLimitFen } from '../shares/shares';
import { OwnerDevice } from './account';

// What staff do about the owners' app.

export const AppRules = z.object({
  isOn: Switch,
  /** The platform's percentage of the fee, in shares that owners make. */
  platformPercent: PlatformPercent,
  /** Proposed to a host for each new guest. */
  unpaidLimitFen: UnpaidLimitFen,
  /** Shown to everyone who opens the app. */
  servicePhone: folded(30)
    .refine(
      (phone) => /^\+?[\d -]{3,}$/.test(phone),
      says({ zh: '请填写电话号码，如 400-800-1234', en: 'Enter a phone number, such as 400-800-1234' }),
    )
    .nullable(),
});
export type AppRules = z.output<typeof AppRules>;

export const getAppRules = endpoint({
  method: 'GET',
  path: '/ownerApp/getDetail',
  summary: "The rules of the owners' app, its address, and what the server's settings give it",
  access: ADMIN_ROLE,
  returns: AppRules.extend({
    url: z.string(),
    sms: z.enum(['tencent', 'aliyun', 'webhook', 'demo']).nullable(),
    hasWechatSignIn: z.boolean(),
    hasWechatNotices: z.boolean(),
    userCount: z.int(),
  }),
  unmasked: ['servicePhone'],
});

export const editAppRules = endpoint({
  method: 'POST',
  path: '/ownerApp/doEdit',
  summary: 'Change them. While the app is off nobody can use it, and plans and shares go on',
  access: ADMIN_ROLE,
  input: AppRules.partial().extend({ servicePhone: clearable(AppRules.shape.servicePhone.unwrap()) }),
  returns: Nothing,
});

export const listOwnerDevices = endpoint({
  method: 'GET',
  path: '/ownerSession/getDetail',
  summary: 'The devices on which an owner is signed in to the app',
  access: 'read:owner',
  input: z.object({ ownerId: Id }),
  returns: z.object({ isOn: z.boolean(), devices: z.array(OwnerDevice) }),
  dependsOn: ['ownerApp'],
});

export const endOwnerDevices = endpoint({
  method: 'POST',
  path: '/ownerSession/end',
  summary: "Sign one of an owner's devices out, or all of them, which also voids an unused link",
  access: 'manage:ownerSignIn',
  input: z.object({ ownerId: Id, id: Id.optional() }),
  returns: Nothing,
});

export const makeSignInLink = endpoint({
  method: 'POST',
  path: '/ownerSession/makeLink',
  summary: 'A link that signs in once as this owner, within a day. It replaces their earlier one',
  access: 'manage:ownerSignIn',
  input: z.object({ ownerId: Id }),
  returns: z.object({ url: z.string(), expiresAt: Instant, loopbackOnly: z.boolean() }),
});

export const MAX_STICKERS = 1000;

export const makeStickers = endpoint({
  method: 'POST',
  path: '/sticker/make',
  summary: "The links for piles' stickers. A pile keeps its link, and a retired one gets none",
  access: 'write:pile',
  input: PileChoice,
  returns: z.object({
    list: z.array(z.object({ code: z.string(), url: z.string() })),
    retiredCount: z.int(),
    isOn: z.boolean(),
    /** Without PUBLIC_URL, the links hold whatever address the console was opened at. */
    hasPublicUrl: z.boolean(),
  }),
});
