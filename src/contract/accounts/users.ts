import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import {
  ById,
  clearable,
  Deletion,
  Edit,
  Id,
  Instant,
  Nothing,
  requiredText,
  Saved,
  Switch,
  text,
} from '../kernel/fields';
import { Password, Phone } from '../kernel/formats';
import { listQuery, pageOf } from '../kernel/paging';
import { says } from '../kernel/text';

/** `pending` is an account with no role, which sees only that it awaits approval. */
export const USER_STATUSES = ['active', 'pending', 'disabled'] as const;
export type UserStatus = (typeof USER_STATUSES)[number];

/** A user name has no colon, so that the system log cannot confuse it with an API key's name. */
export const Username = text(64)
  .refine(Boolean, says({ zh: '用户名不能为空', en: 'The user name cannot be empty' }))
  .refine(
    (name) => /^[\p{L}\p{N}_.@+·-]*$/u.test(name),
    says({ zh: '只能包含文字、数字和 _ . @ + -', en: 'May hold only letters, digits and _ . @ + -' }),
  );

/** The fields of an account that its holder may change. */
export const Contact = z.object({
  displayName: clearable(text(100)),
  email: clearable(z.string().trim().max(254).pipe(z.email())),
  phone: clearable(Phone),
});

export const User = z.object({
  id: z.int(),
  version: z.int(),
  username: z.string(),
  displayName: z.string().nullable(),
  email: z.string().nullable(),
  phone: z.string().nullable(),
  avatar: z.string().nullable(),
  roles: z.array(z.string()),
  departmentId: z.int().nullable(),
  clientId: z.int().nullable(),
  departmentName: z.string().nullable(),
  disabled: z.boolean(),
  status: z.enum(USER_STATUSES),
  lastSignInAt: Instant.nullable(),
  hasSecondFactor: z.boolean(),
  /** Set while too many wrong passwords or codes keep it from signing in anywhere. */
  lockedUntil: Instant.nullable(),
  /** When the account was made. */
  datatime: Instant,
});
export type User = z.infer<typeof User>;

export const listUsers = endpoint({
  method: 'GET',
  path: '/userManagement/getList',
  summary: 'List accounts',
  access: 'Admin',
  input: listQuery(['username', 'lastSignInAt', 'datatime']).extend({
    id: Id.optional(),
    /** Part of a user name or a display name. */
    username: text(100).optional(),
    role: text(64).optional(),
    /** With all below it. */
    departmentId: Id.optional(),
    clientId: Id.optional(),
    status: z.enum(USER_STATUSES).optional(),
  }),
  returns: pageOf(User),
  unmasked: ['phone'],
  dependsOn: ['roleManagement', 'departmentManagement', 'User', 'register', 'Login'],
});

export const editUser = endpoint({
  method: 'POST',
  path: '/userManagement/doEdit',
  summary: 'Add, change, approve or disable an account. A new one needs a password',
  access: 'Admin',
  input: Edit.extend({
    username: Username,
    password: Password.optional(),
    roles: z.array(requiredText(64)).max(50).optional(),
    departmentId: clearable(Id),
    clientId: clearable(Id),
    disabled: Switch.optional(),
    ...Contact.shape,
  }),
  returns: Saved,
});

export const resetUserPassword = endpoint({
  method: 'POST',
  path: '/userManagement/resetPassword',
  summary: 'Give an account a new password and sign it out. A generated password is returned once',
  access: 'Admin',
  input: z.object({ id: Id, password: Password.optional() }),
  returns: z.object({ password: z.string().optional() }),
});

export const resetSecondFactor = endpoint({
  method: 'POST',
  path: '/userManagement/resetSecondFactor',
  summary: "Remove another account's second factor and sign it out, for someone who has lost their phone",
  access: 'Admin',
  personal: true,
  input: ById,
  returns: Nothing,
});

export const unlockUser = endpoint({
  method: 'POST',
  path: '/userManagement/unlock',
  summary: "Forget an account's wrong passwords, so that it can sign in at once",
  access: 'Admin',
  input: ById,
  returns: Nothing,
});

export const deleteUsers = endpoint({
  method: 'POST',
  path: '/userManagement/doDelete',
  summary: 'Delete accounts',
  access: 'Admin',
  input: Deletion,
  returns: Nothing,
});
