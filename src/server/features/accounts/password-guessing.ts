import { createHash } from 'node:crypto';
import { DAY_MS, MINUTE_MS } from '../../../calendar/business-time';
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
import type { Db } from '../../platform/db/database';
import { passwordMatches } from './passwords';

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

interface Guess {
  username: string;
  password: string;
  ip: string;
  /** Undefined when there is no such account, which is then treated just like a wrong password. */
  passwordHash: string | undefined;
}

/** Checks a password, or answers 429 after too many wrong ones. Right ones are never counted. */
export async function tryPassword(
  { db, commit }: App,
  { username, password, ip, passwordHash }: Guess,
): Promise<boolean> {
  // One address gets fewer tries at a name than all addresses together, so it cannot lock the account's holder out.
  const here: Limit = { key: `${keyOfName(username)}:${networkOf(ip)}`, most: 10, periodMs };
  const limits = [here, { key: keyOfName(username), most: 30, periodMs }, addressLimit(ip)];
  refuseIfThrottled(await waitMsOf(db, limits));
  const matches = await passwordMatches(passwordHash, password);

  // The limits are checked again, so that guesses sent all at once get no more answers than guesses sent in turn.
  const waitMs = await commit(async (tx) => {
    const wait = await (matches ? waitMsOf(tx, limits) : countAttempt(tx, limits));
    if (matches && !wait) await resetLimit(tx, here);
    return wait;
  });
  refuseIfThrottled(waitMs);
  return matches;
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
