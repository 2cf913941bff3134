import { createHash, randomBytes } from 'node:crypto';
import { DAY_MS, MINUTE_MS } from '../../../calendar/business-time';
import type { Account, Actor, Bearer, Staff } from '../../kernel/actor';
import { sessionIdOf } from '../../kernel/actor';
import type { App } from '../../kernel/app';
import type { Change } from '../../kernel/change';
import type { Db } from '../../platform/db/database';
import type { Commit } from '../../platform/db/group-commit';
import { NO_PILES } from '../../platform/db/group-commit';
import { DUTY_FACTS, dutyOf, dutyRefusal } from './duties';
import { refuseIfEnded, sessionEnded } from './ended-sessions';
import type { Rules } from './policy-rules';
import { rightsOfUser } from './rights';

const TOKEN_LIFE_MS = 30 * MINUTE_MS;
export const SESSION_LIFE_MS = 7 * DAY_MS;
/** A replaced token can still be refreshed for this long, because several browser tabs can refresh at once. */
const REFRESH_GRACE_MS = MINUTE_MS;
const MAX_TOKENS_PER_SESSION = 100;

/** Tokens and API keys are long and random, so a fast hash is enough. */
export const hashOf = (token: string): string => createHash('sha256').update(token).digest('hex');

export interface Device {
  ip: string;
  userAgent: string;
}

async function issueToken(tx: Db, sessionId: number, roles: string[], issuedAtMs: number): Promise<string> {
  // A token starts with its first role's name. A header can carry only ASCII, and a custom role's name may be Chinese.
  const prefix = roles[0]?.replace(/[^A-Za-z0-9]/g, '').toLowerCase() || 'user';
  const token = `${prefix}-${randomBytes(24).toString('hex')}-${issuedAtMs}`;
  await tx
    .insertInto('tokens')
    .values({ hash: hashOf(token), sessionId, issuedAtMs })
    .execute();
  return token;
}

/** Signs a user in on a device, and returns the first token. */
export async function openSession(
  { tx, atMs }: Pick<Change, 'tx' | 'atMs'>,
  { userId, roles }: Pick<Account, 'userId' | 'roles'>,
  device: Device,
): Promise<string> {
  await tx
    .deleteFrom('sessions')
    .where('createdAtMs', '<', atMs - SESSION_LIFE_MS)
    .execute();
  const session = await tx
    .insertInto('sessions')
    .values({ userId, createdAtMs: atMs, activeAtMs: atMs, ip: device.ip, userAgent: device.userAgent.slice(0, 300) })
    .returning('id')
    .executeTakeFirstOrThrow();
  return issueToken(tx, session.id, roles, atMs);
}

async function replaceToken(tx: Db, actor: Actor, token: string): Promise<string> {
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
  return issueToken(tx, sessionId, roles, nowMs);
}

/** Retires a token, and returns the next one of the same sign-in. This is routine, so it is not logged. */
export async function refreshToken(
  { commit }: Pick<App, 'commit'>,
  actor: Actor,
  token: string,
): Promise<{ token: string }> {
  return { token: await commit((tx) => replaceToken(tx, actor, token)) };
}

/** Ends the sign-in that is acting, with all its tokens. */
export async function signOut({ tx, actor }: Change): Promise<void> {
  await tx.deleteFrom('sessions').where('id', '=', sessionIdOf(actor)).execute();
}

export async function bearerOf(db: Db, token: string, policy: Rules): Promise<Bearer | undefined> {
  const nowMs = Date.now();
  const found = await db
    .selectFrom('tokens')
    .innerJoin('sessions', 'sessions.id', 'tokens.sessionId')
    .innerJoin('users', 'users.id', 'sessions.userId')
    .select(['sessionId', 'userId', 'username', 'departmentId', 'clientId', 'issuedAtMs', 'replacedAtMs', 'activeAtMs'])
    .select(DUTY_FACTS)
    .where('hash', '=', hashOf(token))
    .where('sessions.createdAtMs', '>', nowMs - SESSION_LIFE_MS)
    .where('users.disabled', '=', 0)
    .executeTakeFirst();
  if (!found) return refuseIfEnded(db, hashOf(token)).then(() => undefined);

  const { sessionId, userId, username, departmentId, issuedAtMs, replacedAtMs } = found;
  if (replacedAtMs !== null && nowMs - replacedAtMs > REFRESH_GRACE_MS) return undefined;
  const activeAtMs = policy.idleMinutes ? (found.activeAtMs ?? issuedAtMs) : undefined;
  if (activeAtMs && nowMs - activeAtMs >= policy.idleMinutes * MINUTE_MS) throw sessionEnded('idle');
  const duty = dutyOf(found, policy, nowMs);
  const rights = await rightsOfUser(db, found);
  return {
    actor: { kind: 'staff', name: username, sessionId, userId, departmentId, activeAtMs, ...rights },
    isExpired: replacedAtMs !== null || nowMs - issuedAtMs > TOKEN_LIFE_MS,
    hindrance: duty && dutyRefusal(duty),
  };
}

/** So that not every call causes a write. A sign-in may end this much early. */
const ACTIVITY_STEP_MS = 5000;

export async function noteActivity(commit: Commit, { sessionId, activeAtMs }: Staff, idleMs: number): Promise<void> {
  const atMs = Math.round(Date.now() - idleMs);
  if (activeAtMs === undefined || atMs - activeAtMs < ACTIVITY_STEP_MS) return;
  await commit(
    (tx) => tx.updateTable('sessions').set({ activeAtMs: atMs }).where('id', '=', sessionId).execute(),
    NO_PILES,
  );
}
