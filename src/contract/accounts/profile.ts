import * as z from 'zod';
import { MIB } from '../files/files';
import { endpoint } from '../kernel/endpoint';
import { ById, Edit, Id, Instant, Nothing } from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';
import { SocialProof } from './sign-in';
import { Contact, User } from './users';

export const MAX_AVATAR_BYTES = MIB;

export const getProfile = endpoint({
  method: 'GET',
  path: '/User/getProfile',
  summary: "The caller's own account, with the accounts linked to it",
  personal: true,
  returns: User.extend({
    links: z.array(z.object({ id: z.int(), label: z.string(), linkedAt: Instant })),
    secondFactor: z.object({ enrolledAt: Instant, recoveryCodesLeft: z.int() }).nullable(),
    /** Whether one of the caller's roles requires a second factor. */
    needsSecondFactor: z.boolean(),
  }),
  unmasked: ['phone'],
  dependsOn: ['securityPolicy', 'userManagement', 'roleManagement', 'departmentManagement'],
});

export const editProfile = endpoint({
  method: 'POST',
  path: '/User/editProfile',
  summary: "Change the caller's name, email or phone",
  personal: true,
  input: Contact.extend({ version: Edit.shape.version }),
  returns: Nothing,
});

export const setAvatar = endpoint({
  method: 'POST',
  path: '/User/setAvatar',
  summary: "Replace the caller's picture",
  personal: true,
  upload: { maxBytes: MAX_AVATAR_BYTES },
  returns: z.object({ avatar: z.string() }),
});

export const clearAvatar = endpoint({
  method: 'POST',
  path: '/User/clearAvatar',
  summary: 'Go back to the default picture',
  personal: true,
  returns: Nothing,
});

export const Device = z.object({
  id: z.int(),
  userAgent: z.string(),
  ip: z.string(),
  isCurrent: z.boolean(),
  signedInAt: Instant,
  /** When the device last got a token. An open console gets one every half hour. */
  renewedAt: Instant,
});
export type Device = z.infer<typeof Device>;

export const listDevices = endpoint({
  method: 'GET',
  path: '/User/getDevices',
  summary: 'Where the caller is signed in',
  personal: true,
  input: PageQuery,
  returns: pageOf(Device),
  dependsOn: ['Login', 'socialLogin'],
});

export const signOutDevices = endpoint({
  method: 'POST',
  path: '/User/signOutDevices',
  summary: "End one of the caller's other sign-ins or, without `id`, all of them",
  personal: true,
  input: z.object({ id: Id.optional() }),
  returns: Nothing,
});

export const linkAccount = endpoint({
  method: 'POST',
  path: '/User/linkAccount',
  summary: 'Let an account at the OpenID provider sign in as the caller',
  personal: true,
  input: SocialProof,
  returns: Nothing,
});

export const unlinkAccount = endpoint({
  method: 'POST',
  path: '/User/unlinkAccount',
  summary: 'Undo such a link',
  personal: true,
  input: ById,
  returns: Nothing,
});
