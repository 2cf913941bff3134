/** The built-in role that passes every check. */
export const ADMIN_ROLE = 'Admin';

export const PERMISSIONS = [
  'read:system',
  'write:system',
  'delete:system',
  'read:pile',
  'write:pile',
  'delete:pile',
  'manage:pileKey',
  'manage:pileConfig',
  'manage:firmware',
  'read:order',
  'write:order',
  'correct:order',
  'read:tariff',
  'write:tariff',
  'delete:tariff',
  'read:owner',
  'write:owner',
  'delete:owner',
  'manage:personalData',
  'manage:erasure',
  'manage:ownerSignIn',
  'read:alarm',
  'write:alarm',
  'manage:webhook',
  'read:workOrder',
  'write:workOrder',
  'review:workOrder',
  'cancel:workOrder',
  'manage:deadline',
  'manage:siteContact',
  'read:client',
  'write:client',
  'read:firm',
  'write:firm',
  'read:stock',
  'write:stock',
  'read:firmPay',
  'write:firmPay',
  'read:share',
  'write:share',
  'delete:share',
  'read:supply',
  'write:supply',
  'read:statement',
  'write:statement',
  'manage:security',
  'manage:systemLog',
] as const;
export type Permission = (typeof PERMISSIONS)[number];

/** All that a client's account can hold. The rest is about the whole installation, or joins several clients' records. */
export const CLIENT_PERMISSIONS: readonly Permission[] = [
  'read:system',
  'read:pile',
  'write:pile',
  'manage:pileKey',
  'manage:pileConfig',
  'manage:firmware',
  'read:order',
  'read:owner',
  'write:owner',
  'manage:personalData',
  'read:alarm',
  'write:alarm',
  'read:workOrder',
  'write:workOrder',
  'review:workOrder',
  'cancel:workOrder',
  'manage:deadline',
  'manage:siteContact',
  'read:client',
  'read:stock',
];

/** All that these open is about every department at once, so they are of no use to an account that is limited to one. */
export const WHOLE_SCOPE_PERMISSIONS: readonly string[] = ['manage:webhook', 'manage:systemLog'] satisfies Permission[];

/**
 * Who may call an endpoint: anyone (`public`), any account even before it is approved (`signedIn`),
 * any account with a role (`member`), the Admin role, or whoever holds a permission. `owner` is for a customer who
 * has signed in to the owners' app, and for no account.
 */
export type Access = 'public' | 'signedIn' | 'member' | 'owner' | typeof ADMIN_ROLE | Permission;

/** What a person holds. `admin` is the full-access flag. */
export interface Grants {
  admin?: boolean;
  roles: readonly string[];
  permissions: readonly string[];
}

/** A rule for a route or a button. A plain list means any one of these roles or permissions. */
export type Guard =
  readonly string[] | { role?: readonly string[]; permission?: readonly string[]; mode?: 'oneOf' | 'allOf' | 'except' };

export function passes(grants: Grants, guard: Guard): boolean {
  if (grants.admin) return true;
  const hasRole = (name: string): boolean => grants.roles.includes(name);
  const hasPermission = (name: string): boolean => grants.permissions.includes(name);
  if (isList(guard)) return guard.some((name) => hasRole(name) || hasPermission(name));

  const held = [...(guard.role ?? []).map(hasRole), ...(guard.permission ?? []).map(hasPermission)];
  if (guard.mode === 'allOf') return held.every(Boolean);
  return guard.mode === 'except' ? !held.includes(true) : held.includes(true);
}

export function mayCall(grants: Grants, access: Access): boolean {
  if (access === 'public' || access === 'signedIn') return true;
  if (access === 'owner') return false;
  return access === 'member' ? grants.roles.length > 0 : passes(grants, [access]);
}

function isList(guard: Guard): guard is readonly string[] {
  return Array.isArray(guard);
}
