import { BlockList, isIPv6 } from 'node:net';
import { isStrongPassword, STRONG_PASSWORD_RULE } from '../../../contract/accounts/password-rule';
import { type SecurityPolicy, USUAL_POLICY } from '../../../contract/accounts/security-policy';
import type { Grants } from '../../../contract/kernel/access';
import { mayCall } from '../../../contract/kernel/access';
import { fieldRefusal, Refusal } from '../../kernel/refusal';
import type { Db } from '../../platform/db/database';
import { jsonFact } from '../../platform/db/installation';

/** The policy without its roles, which are marked on their own rows so that renaming one loses nothing. */
export type Rules = Omit<SecurityPolicy, 'secondFactorRoles'> & { version: number };

export const storedRules = jsonFact<Partial<Rules>>('securityPolicy');

export async function rulesOf(db: Db): Promise<Rules> {
  const { secondFactorRoles: _, ...usual } = USUAL_POLICY;
  return { ...usual, version: 1, ...(await storedRules.read(db)) };
}

export function checkNewPassword({ strongPasswords }: Rules, password: string, username: string): void {
  if (strongPasswords && !isStrongPassword(password, username))
    throw fieldRefusal('password', 'weakPassword', STRONG_PASSWORD_RULE);
}

export function isAllowedAddress({ adminAddresses }: Pick<Rules, 'adminAddresses'>, ip: string): boolean {
  if (!adminAddresses.length) return true;
  const familyOf = (address: string) => (isIPv6(address) ? 'ipv6' : 'ipv4');
  const allowed = new BlockList();
  for (const [address = '', bits] of adminAddresses.map((range) => range.split('/'))) {
    if (bits) allowed.addSubnet(address, Number(bits), familyOf(address));
    else allowed.addAddress(address, familyOf(address));
  }
  return allowed.check(ip, familyOf(ip));
}

/** Whoever could change the list of addresses is bound by it. */
export function isAdministrator(grants: Grants): boolean {
  return mayCall(grants, 'manage:security');
}

export function plainIp(ip: string): string {
  return ip.replace(/^::ffff:(?=\d+\.)/i, '');
}

export function checkAddress(rules: Rules, grants: Grants, ip: string): void {
  if (!isAdministrator(grants) || isAllowedAddress(rules, ip)) return;
  const text = {
    zh: `管理员账号不能从此地址（${plainIp(ip)}）使用`,
    en: `An administrator's account cannot be used from this address (${plainIp(ip)})`,
  };
  throw new Refusal(401, 'addressNotAllowed', text, { endedBy: 'address' });
}
