import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { folded, requiredText } from '../kernel/fields';
import { Phone } from '../kernel/formats';

// Every endpoint under /me is exported by the last part of its path, which is how the app's client finds its types.

/** The secret in a sticker, an invitation or a link. */
export const Secret = requiredText(100);

const SignedIn = z.object({ token: z.string() });
/** From `wechatSignIn`: WeChat signs this person in by itself from now on. */
const ticket = Secret.optional();

export const about = endpoint({
  method: 'GET',
  path: '/me/about',
  summary: "Whether the owners' app is on, and the ways to sign in to it",
  access: 'public',
  returns: z.object({
    isOn: z.boolean(),
    hasSms: z.boolean(),
    /** WeChat's sign-in page, which still needs `redirect_uri` and `state`. */
    wechatUrl: z.string().nullable(),
    servicePhone: z.string().nullable(),
    timeZone: z.string(),
    /** In the demo: whom one can sign in as. */
    examples: z.array(z.object({ role: z.enum(['host', 'guest']), number: z.string() })),
  }),
  unmasked: ['servicePhone', 'number'],
});

export const sendCode = endpoint({
  method: 'POST',
  path: '/me/sendCode',
  summary: 'Text a sign-in code to a customer. Any other number gets the same reply, and no text',
  access: 'public',
  /** With a sticker's or an invitation's `pass`, a newcomer gets a code too. */
  input: z.object({ phone: Phone, pass: Secret.optional() }),
  returns: z.object({ resendAfterS: z.int(), code: z.string().optional() }),
});

export const signIn = endpoint({
  method: 'POST',
  path: '/me/signIn',
  summary: 'Sign in with a code. A newcomer is refused with `nameNeeded` until they give their name',
  access: 'public',
  input: z.object({
    phone: Phone,
    code: folded(10),
    pass: Secret.optional(),
    name: requiredText(50).optional(),
    ticket,
  }),
  returns: SignedIn,
});

export const linkSignIn = endpoint({
  method: 'POST',
  path: '/me/linkSignIn',
  summary: 'Sign in with a one-time link from staff',
  access: 'public',
  input: z.object({ secret: Secret, ticket }),
  returns: SignedIn,
});

export const wechatSignIn = endpoint({
  method: 'POST',
  path: '/me/wechatSignIn',
  summary: "Trade WeChat's code for a token or, if this WeChat user is new, for a ticket to sign in with once",
  access: 'public',
  input: z.object({ code: requiredText(200) }),
  returns: z.object({ token: z.string().nullable(), ticket: z.string().nullable() }),
  unmasked: ['ticket'],
});
