import { BlockList, isIPv6 } from 'node:net';
import { FAIR_SCORE, isStrongPassword, STRONG_PASSWORD_RULE } from '../../../contract/accounts/password-rule';
import { type SecurityPolicy, USUAL_POLICY } from '../../../contract/accounts/security-policy';
import type { Grants } from '../../../contract/kernel/access';
import { mayCall } from '../../../contract/kernel/access';
import type { Text } from '../../../contract/kernel/text';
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

/** Why a password is not strong, or undefined if it is. */
export async function weaknessOf(rules: Rules, password: string, username: string): Promise<Text | undefined> {
  if (!isStrongPassword(password, username)) return STRONG_PASSWORD_RULE;
  if (!rules.strongPasswords || !rules.refuseGuessable) return undefined;
  // Its word lists are large, so they are loaded only where the policy needs them.
  const { scoreOf } = await import('../../../contract/accounts/password-score');
  const guessable = {
    zh: '这是常见或容易猜到的密码，请换一个',
    en: 'This password is common, or easy to guess. Choose another',
  };
  return scoreOf(password, username) < FAIR_SCORE ? guessable : undefined;
}

export async function checkNewPassword(rules: Rules, password: string, username: string): Promise<void> {
  const weakness = rules.strongPasswords && (await weaknessOf(rules, password, username));
  if (weakness) throw fieldRefusal('password', 'weakPassword', weakness);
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
