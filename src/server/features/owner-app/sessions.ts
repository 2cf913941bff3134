import { randomBytes } from 'node:crypto';
import { DAY_MS, HOUR_MS } from '../../../calendar/business-time';
import type { Language } from '../../../contract/kernel/text';
import type { OwnerDevice } from '../../../contract/owner-app/account';
import type { Customer } from '../../kernel/actor';
import { NO_RIGHTS } from '../../kernel/actor';
import type { Core } from '../../kernel/app';
import type { Change } from '../../kernel/change';
import { isoOf } from '../../kernel/lists';
import { found } from '../../kernel/refusal';
import { allOf, equals } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';
import { NO_PILES } from '../../platform/db/group-commit';
import { hashOf } from '../accounts/tokens';
import { demandAppOn } from './rules';

/** A sign-in ends once it has not been used for this long. */
export const OWNER_SESSION_IDLE_MS = 180 * DAY_MS;
const MAX_SESSIONS = 20;

export function newSecret(bytes = 24): string {
  return randomBytes(bytes).toString('base64url');
}

/** Their name stays out of it, because the system log and records' histories keep it. */
export function customerWith(ownerId: number, sessionId: number): Customer {
  return { ...NO_RIGHTS, kind: 'owner', name: `owner #${ownerId}`, departmentId: null, ownerId, sessionId };
}

export function liveSessions(db: Db) {
  return db
    .selectFrom('ownerSessions')
    .selectAll()
    .where('usedAtMs', '>', Date.now() - OWNER_SESSION_IDLE_MS);
}

export async function customerOf({ db, commit }: Core, token: string): Promise<Customer | undefined> {
  const session = await liveSessions(db).where('tokenHash', '=', hashOf(token)).executeTakeFirst();
  if (!session) return undefined;
  await demandAppOn(db);
  if (Date.now() - session.usedAtMs > HOUR_MS)
    await commit(
      (tx) => tx.updateTable('ownerSessions').set({ usedAtMs: Date.now() }).where('id', '=', session.id).execute(),
      NO_PILES,
    );
  return customerWith(session.ownerId, session.id);
}

export async function becomeAppUser({ tx, atMs }: Change, ownerId: number, language: Language): Promise<void> {
  const insert = tx.insertInto('appUsers').values({ ownerId, language, sinceMs: atMs });
  await insert.onConflict((conflict) => conflict.column('ownerId').doUpdateSet({ language })).execute();
}

export interface Visit {
  userAgent: string;
  language: Language;
}

export async function openOwnerSession(
  change: Change,
  { userAgent, language }: Visit,
  { ownerId, method, openid }: Pick<Row<'ownerSessions'>, 'ownerId' | 'method' | 'openid'>,
): Promise<{ token: string }> {
  const { tx, atMs } = change;
  const token = `owner-${newSecret()}`;
  await becomeAppUser(change, ownerId, language);
  if (openid) await tx.deleteFrom('ownerSessions').where('openid', '=', openid).execute();
  const latest = tx
    .selectFrom('ownerSessions')
    .select('id')
    .where('ownerId', '=', ownerId)
    .orderBy('usedAtMs', 'desc')
    .limit(MAX_SESSIONS - 1);
  await tx.deleteFrom('ownerSessions').where('ownerId', '=', ownerId).where('id', 'not in', latest).execute();
  const device = { userAgent: userAgent.slice(0, 300), createdAtMs: atMs, usedAtMs: atMs };
  await tx
    .insertInto('ownerSessions')
    .values({ ...device, ownerId, method, openid, tokenHash: hashOf(token) })
    .execute();
  change.audit({ subject: `#${ownerId}` });
  return { token };
}

/** Gives the sign-in that a WeChat user is bound to a new token. */
export async function resumeWechatSession(tx: Db, openid: string): Promise<string | undefined> {
  const session = await liveSessions(tx).where('openid', '=', openid).executeTakeFirst();
  if (!session) return undefined;
  const token = `owner-${newSecret()}`;
  await tx
    .updateTable('ownerSessions')
    .set({ tokenHash: hashOf(token), usedAtMs: Date.now() })
    .where('id', '=', session.id)
    .execute();
  return token;
}

export async function devicesOf(db: Db, ownerId: number): Promise<OwnerDevice[]> {
  const sessions = await liveSessions(db).where('ownerId', '=', ownerId).orderBy('id', 'desc').execute();
  return sessions.map(({ id, method, openid, userAgent, createdAtMs, usedAtMs }) => ({
    id,
    method,
    hasWechat: openid !== null,
    system:
      ['iPhone', 'iPad', 'Harmony', 'Android', 'Windows', 'Mac', 'Linux'].find((name) => userAgent.includes(name)) ??
      null,
    createdAt: isoOf(createdAtMs),
    usedAt: isoOf(usedAtMs),
  }));
}

/** Ends one sign-in, or all of them and any unused link. */
export async function endOwnerSessions(tx: Db, ownerId: number, id?: number): Promise<void> {
  const ended = await tx
    .deleteFrom('ownerSessions')
    .where(allOf(equals('ownerId', ownerId), equals('id', id)))
    .returning('id')
    .execute();
  if (id) found(ended[0]);
  else await tx.deleteFrom('ownerPasses').where('ownerId', '=', ownerId).execute();
}
