import { z } from 'zod';
import { ADMIN_ROLE } from '../kernel/access';
import { endpoint } from '../kernel/endpoint';
import { Edit, folded, Nothing, numeric, requiredText, Switch } from '../kernel/fields';
import { says } from '../kernel/text';

/** A whole number in a range, or 0 for off. */
function offOr(least: number, most: number): z.ZodType<number, number | string> {
  const words = {
    zh: `须为 ${least} 到 ${most} 的整数，或 0（不启用）`,
    en: `Must be from ${least} to ${most}, or 0 for off`,
  };
  return numeric(z.int().refine((value) => value === 0 || (value >= least && value <= most), says(words)));
}

const AddressRange = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]);

const AddressRanges = z
  .array(folded(50))
  .max(100)
  .superRefine((ranges, context) => {
    const wrong = ranges.find((range) => !AddressRange.safeParse(range).success);
    const words = {
      zh: `“${wrong}”不是 IP 地址或网段。请写成 203.0.113.7 或 10.0.0.0/8`,
      en: `"${wrong}" is no IP address or range. Write them like 203.0.113.7 or 10.0.0.0/8`,
    };
    if (wrong) context.addIssue({ code: 'custom', ...says(words) });
  });

export const SecurityPolicy = z.object({
  /** A new password needs 8 characters in three classes, without the user name. */
  strongPasswords: Switch,
  /** A password that is common or easy to guess, such as `Password1`, is not strong. It needs `strongPasswords`. */
  refuseGuessable: Switch,
  /** Whoever signs in with a password that falls short of that must change it first. It needs `strongPasswords`. */
  replaceWeakPasswords: Switch,
  /** A password that someone else chose must be changed before anything else. */
  changeAtFirstUse: Switch,
  passwordDays: offOr(7, 3650),
  /** Wrong passwords or codes in a row, from any address. */
  lockAfterFailures: offOr(3, 10),
  lockMinutes: numeric(z.int().min(1).max(1440)),
  idleMinutes: offOr(5, 1440),
  /** An account that has not signed in for this long is disabled. */
  staleDays: offOr(30, 3650),
  /** Where Admins, their API keys and holders of `manage:security` may call from. Empty is anywhere. */
  adminAddresses: AddressRanges,
  secondFactorRoles: z.array(requiredText(64)).max(500),
});
export type SecurityPolicy = z.infer<typeof SecurityPolicy>;

export const USUAL_POLICY: SecurityPolicy = {
  strongPasswords: false,
  refuseGuessable: false,
  replaceWeakPasswords: false,
  changeAtFirstUse: false,
  passwordDays: 0,
  lockAfterFailures: 0,
  lockMinutes: 15,
  idleMinutes: 0,
  staleDays: 0,
  adminAddresses: [],
  secondFactorRoles: [],
};

/** What 等保 assessors usually ask for. It loosens nothing that is stricter already, and leaves the addresses alone. */
export function strictPolicy(policy: SecurityPolicy): SecurityPolicy {
  const atMost = (value: number, most: number): number => Math.min(value || most, most);
  return {
    strongPasswords: true,
    refuseGuessable: true,
    replaceWeakPasswords: true,
    changeAtFirstUse: true,
    passwordDays: atMost(policy.passwordDays, 90),
    lockAfterFailures: atMost(policy.lockAfterFailures, 5),
    lockMinutes: Math.max(policy.lockMinutes, 15),
    idleMinutes: atMost(policy.idleMinutes, 30),
    staleDays: atMost(policy.staleDays, 90),
    adminAddresses: policy.adminAddresses,
    secondFactorRoles: policy.secondFactorRoles.includes(ADMIN_ROLE)
      ? policy.secondFactorRoles
      : [ADMIN_ROLE, ...policy.secondFactorRoles],
  };
}

const GUARDED = { access: 'manage:security', personal: true } as const;
const PolicyEdit = SecurityPolicy.partial().extend({ version: Edit.shape.version });
const ACCOUNT_TOPICS = ['userManagement', 'roleManagement', 'User', 'Login'];

export const getSecurityPolicy = endpoint({
  ...GUARDED,
  method: 'GET',
  path: '/securityPolicy/getDetail',
  summary: 'The rules for passwords and signing in',
  returns: SecurityPolicy.extend({
    version: z.int(),
    /** The caller's address, as the server sees it. */
    yourIp: z.string(),
    roles: z.array(z.string()),
  }),
  dependsOn: ['roleManagement'],
});

/** Whom a policy would affect at once, by user name. An API key is `key:<name>`. */
export const PolicyEffect = z.object({
  mustChangePassword: z.array(z.string()),
  mustEnrol: z.array(z.string()),
  disabled: z.array(z.string()),
  /** Administrators who are signed in from an address outside the list. */
  signedOut: z.array(z.string()),
  /** Keys that would work only from the listed addresses. */
  limitedKeys: z.array(z.string()),
});
export type PolicyEffect = z.infer<typeof PolicyEffect>;

export const previewSecurityPolicy = endpoint({
  ...GUARDED,
  method: 'POST',
  path: '/securityPolicy/previewEdit',
  summary: 'Whom this change of the policy would affect at once. Nothing is stored',
  input: PolicyEdit,
  returns: PolicyEffect,
});

export const editSecurityPolicy = endpoint({
  ...GUARDED,
  method: 'POST',
  path: '/securityPolicy/doEdit',
  summary: "Change any of the policy's fields. A list of addresses must include the caller's own",
  input: PolicyEdit,
  returns: Nothing,
});

export const getSecurityConcerns = endpoint({
  ...GUARDED,
  method: 'GET',
  path: '/securityPolicy/getConcerns',
  summary: 'What the workbench warns of',
  returns: z.object({
    allowsWeakPasswords: z.boolean(),
    /** As far as is known: a password is judged when it is set or used. */
    weakPasswords: z.array(z.string()),
    adminsWithoutSecondFactor: z.array(z.string()),
  }),
  dependsOn: ACCOUNT_TOPICS,
});
