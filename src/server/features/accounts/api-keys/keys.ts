import { randomBytes } from 'node:crypto';
import { type RawBuilder, sql } from 'kysely';
import { MINUTE_MS } from '../../../../calendar/business-time';
import { ADMIN_ROLE } from '../../../../contract/kernel/access';
import type { KeyHolder } from '../../../kernel/actor';
import type { Db } from '../../../platform/db/database';
import type { Commit } from '../../../platform/db/group-commit';
import { rightsOfRoles } from '../rights';
import { hashOf } from '../tokens';

/** Starts every API key. A sign-in token's prefix has no underscore, so a token is never taken for a key. */
export const KEY_PREFIX = 'hpk_';

export function newApiKey(): string {
  return KEY_PREFIX + randomBytes(32).toString('hex');
}

/**
 * A key works only while its keeper, the account that answers for it, is an enabled Admin,
 * so that nobody who leaves keeps a way in.
 */
export function keyStatus(nowMs: number): RawBuilder<'active' | 'expired' | 'suspended'> {
  return sql`case
    when "apiKeys"."expiresAtMs" <= ${nowMs} then 'expired'
    when exists (
      select 1 from users as keeper
      join "userRoles" as held on held."userId" = keeper.id
      join roles as role on role.id = held."roleId"
      where keeper.id = "apiKeys"."userId" and keeper.disabled = 0 and role.name = ${ADMIN_ROLE}
    ) then 'active'
    else 'suspended' end`;
}

export async function holderOfKey(db: Db, key: string): Promise<KeyHolder | undefined> {
  const found = await db
    .selectFrom('apiKeys')
    .innerJoin('roles', 'roles.id', 'apiKeys.roleId')
    .select(['apiKeys.id', 'apiKeys.name as keyName', 'userId', 'departmentId', 'clientId', 'lastUsedAtMs'])
    .select(['roles.name', 'permissions', 'limitedToDepartment'])
    .where('keyHash', '=', hashOf(key))
    .where(keyStatus(Date.now()), '=', 'active')
    .executeTakeFirst();
  if (!found) return undefined;
  const { id, keyName, userId, departmentId, lastUsedAtMs } = found;
  const rights = await rightsOfRoles(db, [found], found);
  return { ...rights, kind: 'apiKey', name: `key:${keyName}`, keyId: id, userId, departmentId, lastUsedAtMs };
}

/** Stores when a key was last used, at most once a minute, so that not every read through it causes a write. */
export async function noteKeyUse(commit: Commit, { keyId, lastUsedAtMs }: KeyHolder): Promise<void> {
  const nowMs = Date.now();
  if (nowMs - (lastUsedAtMs ?? 0) < MINUTE_MS) return;
  await commit((tx) => tx.updateTable('apiKeys').set({ lastUsedAtMs: nowMs }).where('id', '=', keyId).execute());
}
