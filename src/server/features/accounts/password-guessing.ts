import { createHash } from 'node:crypto';
import { DAY_MS, MINUTE_MS } from '../../../calendar/business-time';
import { ADMIN_ROLE } from '../../../contract/kernel/access';
import { SYSTEM } from '../../kernel/actor';
import type { App } from '../../kernel/app';
import {
  countAttempt,
  type Limit,
  networkOf,
  refuseIfThrottled,
  resetLimit,
  resetLimitsUnder,
  waitMsOf,
} from '../../kernel/attempts';
import { writeLog } from '../../kernel/audit';
import type { Db, Row } from '../../platform/db/database';
import { notifyAll } from './notices/notify';
import { judgeOtp } from './otp-codes';
import { passwordMatches } from './passwords';
import type { Rules } from './policy-rules';
import { rulesOf } from './policy-rules';

const periodMs = 15 * MINUTE_MS;
const FROM_ADDRESS = 'wrong-from:';

/** The name is hashed, because people type passwords into the name field. */
function keyOfName(username: string): string {
  return `wrong-for:${createHash('sha256').update(username.toLowerCase()).digest('hex')}`;
}

/** Failed sign-ins from one address, whatever the name or the way in. */
export function addressLimit(ip: string): Limit {
  return { key: FROM_ADDRESS + networkOf(ip), most: 100, periodMs };
}

/** The limits that hold for a name wherever it is tried from. The policy's lock comes first. */
function limitsOfName(username: string, { lockAfterFailures, lockMinutes }: Rules): [Limit, Limit] {
  const key = keyOfName(username);
  const most = lockAfterFailures || Number.POSITIVE_INFINITY;
  return [
    { key: `${key}:lock`, most, periodMs: lockMinutes * MINUTE_MS, isRenewed: true },
    { key, most: 30, periodMs },
  ];
}

/** Until when an account cannot sign in from anywhere, or null. */
export async function lockedUntilMs(db: Db, username: string, rules: Rules): Promise<number | null> {
  const waitMs = await waitMsOf(db, limitsOfName(username, rules));
  return waitMs ? Date.now() + waitMs : null;
}

async function announceLock(tx: Db, username: string, ip: string): Promise<void> {
  await writeLog(tx, { account: SYSTEM.name, ip, action: '/userManagement/lock', status: 200 }, { subject: username });
  const text = {
    zh: `账号 ${username} 因多次输错已被锁定`,
    en: `The account ${username} is locked after too many wrong tries`,
  };
  await notifyAll(tx, { access: ADMIN_ROLE, departmentId: null }, { text, link: '/setting/userManagement' });
}

/** `incomplete` is a right password whose second factor is missing: it is neither counted nor forgiven. */
export type GuessVerdict = 'right' | 'incomplete' | 'wrongPassword' | 'wrongOtp';

export interface Guess {
  username: string;
  ip: string;
  /** Undefined when there is no such account, which is then treated just like a wrong password. */
  user: Row<'users'> | undefined;
  /** Left out when the OpenID provider has vouched for the person. */
  password?: string;
  /** The second factor, where one is asked for. An account that has none needs no code. */
  second?: { otp: string | undefined };
}

/** Checks a password and a code, or answers 429 after too many wrong ones. Right ones are never counted. */
export async function tryCredentials({ db, commit }: App, guess: Guess): Promise<GuessVerdict> {
  const { username, ip, user, password, second } = guess;
  const rules = await rulesOf(db);
  const [lock, anywhere] = limitsOfName(username, rules);
  // One address gets fewer tries at a name than all addresses together, so it cannot lock the account's holder out.
  const here: Limit = { key: `${keyOfName(username)}:${networkOf(ip)}`, most: 10, periodMs };
  const limits = [here, anywhere, addressLimit(ip), ...(rules.lockAfterFailures ? [lock] : [])];
  refuseIfThrottled(await waitMsOf(db, limits));
  const matches =
    password === undefined || (await passwordMatches(user?.disabled ? undefined : user?.passwordHash, password));

  // The limits are checked again, so that guesses sent all at once get no more answers than guesses sent in turn.
  return commit(async (tx) => {
    refuseIfThrottled(await waitMsOf(tx, limits));
    const verdict = !user || !matches ? 'wrongPassword' : second ? await judgeOtp(tx, user, second.otp, ip) : 'right';
    if (verdict === 'wrongPassword' || verdict === 'wrongOtp') {
      await countAttempt(tx, limits);
      if (user && (await lockedUntilMs(tx, username, rules))) await announceLock(tx, user.username, ip);
    }
    // Only a full proof forgives, or whoever knew the password could guess codes for ever.
    if (verdict === 'right' && second) for (const limit of [here, lock]) await resetLimit(tx, limit);
    return verdict;
  });
}

/** Clears the failed sign-ins counted against a user name. */
export function forgiveName(tx: Db, username: string): Promise<void> {
  return resetLimitsUnder(tx, keyOfName(username));
}

/** Clears the failed sign-ins counted against every IP address. */
export function forgiveAddresses(tx: Db): Promise<void> {
  return resetLimitsUnder(tx, FROM_ADDRESS);
}

/** Limits how often an account with no role may write. Anyone may register one, and could otherwise fill the store. */
export async function limitUnapproved(tx: Db, { userId, roles }: { userId: number; roles: string[] }): Promise<void> {
  if (!roles.length)
    refuseIfThrottled(await countAttempt(tx, [{ key: `unapproved:${userId}`, most: 50, periodMs: DAY_MS }]));
}
