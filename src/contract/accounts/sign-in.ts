import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { text } from '../kernel/fields';
import { Password, Phone } from '../kernel/formats';
import { Otp } from './second-factor';
import { Token } from './session';
import { Username } from './users';

export const getSignInOptions = endpoint({
  method: 'GET',
  path: '/Login/options',
  summary: 'The ways in that this server offers besides a password',
  access: 'public',
  returns: z.object({
    registration: z.boolean(),
    /** Whether registering takes a code sent to the phone. */
    phoneCode: z.boolean(),
    /** The name of the OpenID provider, if there is one. */
    social: z.string().nullable(),
    /** Whether a new password must be strong. */
    strongPasswords: z.boolean(),
  }),
  dependsOn: ['securityPolicy'],
});

export const getPublicKey = endpoint({
  method: 'GET',
  path: '/publicKey',
  summary: 'The RSA key (SPKI, base64) for encrypting a sign-in',
  access: 'public',
  returns: z.object({ publicKey: z.string(), mockServer: z.boolean() }),
});

export const sendPhoneCode = endpoint({
  method: 'POST',
  path: '/register/sendCode',
  summary: 'Send a registration code to a phone. The demo returns the code instead',
  access: 'public',
  input: z.object({ phone: Phone }),
  returns: z.object({ resendAfterS: z.int(), code: z.string().optional() }),
});

export const register = endpoint({
  method: 'POST',
  path: '/register',
  summary: 'Make an account with no role, which awaits approval, and sign it in',
  access: 'public',
  input: z.object({ username: Username, password: Password, phone: Phone, phoneCode: text(10).optional() }),
  returns: Token,
});

export const startSocialLogin = endpoint({
  method: 'GET',
  path: '/socialLogin/start',
  summary: "The OpenID provider's address for one sign-in. The browser keeps `state` and `verifier` until it returns",
  access: 'public',
  returns: z.object({ url: z.string(), state: z.string(), verifier: z.string() }),
});

/** What the provider sent back, with the verifier that this browser kept. */
export const SocialProof = z.object({
  code: text(4000).optional(),
  state: text(200).optional(),
  iss: text(500).optional(),
  verifier: text(200).optional(),
});

export const socialLogin = endpoint({
  method: 'POST',
  path: '/socialLogin',
  summary: 'Sign in with a linked account at the OpenID provider',
  access: 'public',
  input: SocialProof.extend({
    otp: Otp.optional(),
    /** From an `otpRequired` refusal. It stands in for the provider's code, which is good only once. */
    ticket: text(100).optional(),
  }),
  returns: Token,
});
