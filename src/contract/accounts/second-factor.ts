import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { Nothing, text } from '../kernel/fields';

/** Six digits from the authenticator, or a recovery code. Spaces, dashes and letter case do not matter. */
export const Otp = z.preprocess(
  (value) => (typeof value === 'number' ? String(value).padStart(6, '0') : value),
  text(40),
) as z.ZodType<string, string>;

const OWN = { method: 'POST', access: 'signedIn', personal: true } as const;
const WithPassword = z.object({ password: z.string().min(1).max(128) });
const RequiredOtp = Otp.pipe(z.string().min(1));
const RecoveryCodes = z.object({ recoveryCodes: z.array(z.string()) });

export const startTotp = endpoint({
  ...OWN,
  path: '/User/startTotp',
  summary: 'Make a secret for an authenticator app. It counts only once confirmed. Replacing one takes its `otp` too',
  input: WithPassword.extend({ otp: Otp.optional() }),
  returns: z.object({
    /** In base32. */
    secret: z.string(),
    /** The `otpauth:` address, for a QR code. */
    uri: z.string(),
  }),
});

export const confirmTotp = endpoint({
  ...OWN,
  path: '/User/confirmTotp',
  summary: 'Turn the second factor on with a first code, ending other sign-ins. Recovery codes are returned once',
  input: z.object({ otp: RequiredOtp }),
  returns: RecoveryCodes,
});

export const renewRecoveryCodes = endpoint({
  ...OWN,
  access: 'member',
  path: '/User/renewRecoveryCodes',
  summary: "Replace all the caller's recovery codes. The new ones are returned once",
  input: WithPassword.extend({ otp: RequiredOtp }),
  returns: RecoveryCodes,
});

export const stopTotp = endpoint({
  ...OWN,
  access: 'member',
  path: '/User/stopTotp',
  summary: "Turn the caller's second factor off, unless one of their roles requires it",
  input: WithPassword.extend({ otp: RequiredOtp }),
  returns: Nothing,
});
