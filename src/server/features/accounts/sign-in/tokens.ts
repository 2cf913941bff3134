import { createHash, randomBytes } from 'node:crypto';
import { DAY_MS, MINUTE_MS } from '../../../../calendar/business-time';
import type { Account, Actor, Bearer } from '../../../kernel/actor';
import { sessionIdOf } from '../../../kernel/actor';
import type { Db } from '../../../platform/db/database';
import { rightsOfUser } from '../rights';

const TOKEN_LIFE_MS = 30 * MINUTE_MS;
export const SESSION_LIFE_MS = 7 * DAY_MS;
/** A replaced token may ask again for this long, because several browser tabs can refresh at once. */
const REFRESH_GRACE_MS = MINUTE_MS;
const MAX_TOKENS_PER_SESSION = 100;

/** Tokens and API keys are long and random, so a fast hash is enough. */
export const hashOf = (token: string): string => createHash('sha256').update(token).digest('hex');

async function issueToken(tx: Db, sessionId: number, roles: string[]): Promise<string> {
  // A header can carry only ASCII, and a custom role's name may be Chinese.
  const prefix = roles[0]?.replace(/[^A-Za-z0-9]/g, '').toLowerCase() || 'user';
  const issuedAtMs = Date.now();
  const token = `${prefix}-${randomBytes(24).toString('hex')}-${issuedAtMs}`;
  await tx
    .insertInto('tokens')
    .values({ hash: hashOf(token), sessionId, issuedAtMs })
    .execute();
  return token;
}

/** Signs a user in on a device, and returns the first token. */
export async function openSession(
  tx: Db,
  { userId, roles }: Pick<Account, 'userId' | 'roles'>,
  device: { ip: string; userAgent: string },
): Promise<string> {
  const nowMs = Date.now();
  await tx
    .deleteFrom('sessions')
    .where('createdAtMs', '<', nowMs - SESSION_LIFE_MS)
    .execute();
  const session = await tx
    .insertInto('sessions')
    .values({ userId, createdAtMs: nowMs, ip: device.ip, userAgent: device.userAgent.slice(0, 300) })
    .returning('id')
    .executeTakeFirstOrThrow();
  return issueToken(tx, session.id, roles);
}

/** Retires a token, and returns the next one of the same sign-in. */
export async function replaceToken(tx: Db, actor: Actor, token: string): Promise<string> {
  const [sessionId, roles] = [sessionIdOf(actor), actor.roles];
  const nowMs = Date.now();
  await tx
    .deleteFrom('tokens')
    .where('sessionId', '=', sessionId)
    .where('replacedAtMs', '<', nowMs - REFRESH_GRACE_MS)
    .execute();
  await tx
    .updateTable('tokens')
    .set({ replacedAtMs: nowMs })
    .where('hash', '=', hashOf(token))
    .where('replacedAtMs', 'is', null)
    .execute();
  const newest = tx
    .selectFrom('tokens')
    .select('hash')
    .where('sessionId', '=', sessionId)
    .orderBy('issuedAtMs', 'desc')
    .limit(MAX_TOKENS_PER_SESSION - 1);
  await tx.deleteFrom('tokens').where('sessionId', '=', sessionId).where('hash', 'not in', newest).execute();
  return issueToken(tx, sessionId, roles);
}

export async function bearerOf(db: Db, token: string): Promise<Bearer | undefined> {
  const nowMs = Date.now();
  const found = await db
    .selectFrom('tokens')
    .innerJoin('sessions', 'sessions.id', 'tokens.sessionId')
    .innerJoin('users', 'users.id', 'sessions.userId')
    .select(['sessionId', 'userId', 'username', 'departmentId', 'issuedAtMs', 'replacedAtMs'])
    .where('hash', '=', hashOf(token))
    .where('sessions.createdAtMs', '>', nowMs - SESSION_LIFE_MS)
    .where('users.disabled', '=', 0)
    .executeTakeFirst();
  if (!found) return undefined;

  const { issuedAtMs, replacedAtMs, username, ...user } = found;
  if (replacedAtMs !== null && nowMs - replacedAtMs > REFRESH_GRACE_MS) return undefined;
  return {
    actor: { kind: 'staff', name: username, ...user, ...(await rightsOfUser(db, user)) },
    isExpired: replacedAtMs !== null || nowMs - issuedAtMs > TOKEN_LIFE_MS,
  };
}
