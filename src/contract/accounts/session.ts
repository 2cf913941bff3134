import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { Nothing, text } from '../kernel/fields';
import { Password } from '../kernel/formats';
import { says } from '../kernel/text';
import { Otp } from './second-factor';

export const Token = z.object({ token: z.string() });

export const signIn = endpoint({
  method: 'POST',
  path: '/Login/index',
  aliases: ['/login'],
  summary: 'Sign in',
  access: 'public',
  input: z.object({
    username: text(64).refine(Boolean, says({ zh: '用户名不能为空', en: 'The user name cannot be empty' })),
    password: z.string().max(128),
    /** For an account with a second factor. Without it, the refusal's reason is `otpRequired`. */
    otp: Otp.optional(),
  }),
  returns: Token,
});

export const refreshToken = endpoint({
  method: 'GET',
  path: '/refreshToken',
  summary: 'Replace a token, expired or not, until 7 days after sign-in',
  access: 'signedIn',
  personal: true,
  returns: Token,
});

export const signOut = endpoint({
  method: 'GET',
  path: '/Login/logout',
  aliases: ['/logout'],
  summary: 'Sign out, ending every token of this sign-in',
  access: 'signedIn',
  personal: true,
  returns: Nothing,
});

/** What an account must do before anything else, under the security policy. */
export const DUTIES = ['firstPassword', 'expiredPassword', 'weakPassword', 'secondFactor'] as const;
export type Duty = (typeof DUTIES)[number];

export const getUserInfo = endpoint({
  method: 'GET',
  path: '/Index/userinfo',
  aliases: ['/userInfo'],
  summary: 'The caller, with roles and permissions',
  access: 'signedIn',
  returns: z.object({
    id: z.int(),
    username: z.string(),
    /** An address relative to the console, or empty for the default picture. */
    avatar: z.string(),
    roles: z.array(z.string()),
    permissions: z.array(z.string()),
    /** The zone in which the console shows times. */
    timeZone: z.string(),
    demo: z.boolean(),
    /** The departments whose records the caller sees, or null for all. */
    departmentIds: z.array(z.int()).nullable(),
    /** Set for a client's account, and for a firm's. */
    clientId: z.int().nullable(),
    firmId: z.int().nullable(),
    /** While there is one, nearly every other call answers 403. */
    duty: z.enum(DUTIES).nullable(),
    hasWeakPassword: z.boolean(),
    /** 0 when idling ends no sign-in. */
    idleMinutes: z.int(),
  }),
  dependsOn: ['userManagement', 'roleManagement', 'departmentManagement', 'firm', 'securityPolicy', 'User'],
});

export const changePassword = endpoint({
  method: 'POST',
  path: '/User/changePassword',
  summary: "Change the caller's password, ending their other sign-ins",
  access: 'signedIn',
  personal: true,
  input: z.object({ oldPassword: z.string().min(1).max(128), password: Password }),
  returns: Nothing,
});
