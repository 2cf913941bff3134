import { sql } from 'kysely';
import type { User, UserStatus } from '../../../../contract/accounts/users';
import { isoOf } from '../../../kernel/lists';
import { fieldRefusal } from '../../../kernel/refusal';
import { among, sameText } from '../../../platform/db/conditions';
import type { Db, Row } from '../../../platform/db/database';

export const userStatus = sql<UserStatus>`case
  when users.disabled = 1 then 'disabled'
  when exists (select 1 from "userRoles" where "userId" = users.id) then 'active'
  else 'pending' end`;

export function userNamed(db: Db, username: string): Promise<Row<'users'> | undefined> {
  return db.selectFrom('users').selectAll().where(sameText('username', username)).executeTakeFirst();
}

/** Refuses a name that another account has, in any case. */
export async function claimUsername(tx: Db, username: string, id?: number): Promise<void> {
  const holder = await userNamed(tx, username);
  if (holder && holder.id !== id)
    throw fieldRefusal('username', 'nameTaken', { zh: '用户名已存在', en: 'This user name is taken' }, 409);
}

export function allUsers(db: Db) {
  return db
    .selectFrom('users')
    .leftJoin('departments', 'departments.id', 'users.departmentId')
    .selectAll('users')
    .select(['departments.name as departmentName', userStatus.as('status')]);
}

/** Who holds which role. */
export function heldRoles(db: Db) {
  return db.selectFrom('userRoles').innerJoin('roles', 'roles.id', 'userRoles.roleId');
}

/** Looks up these accounts' roles at once, and returns the way to read each one's. */
export async function roleNamesOf(db: Db, userIds: number[]): Promise<(userId: number) => string[]> {
  const held = await heldRoles(db)
    .select(['userId', 'name'])
    .where(among('userId', userIds))
    .orderBy('roles.id')
    .execute();
  return (userId) => held.filter((role) => role.userId === userId).map(({ name }) => name);
}

export function showUser(row: Row<'users'> & Pick<User, 'departmentName' | 'status'>, roles: string[]): User {
  return {
    ...row,
    roles,
    disabled: row.disabled === 1,
    lastSignInAt: isoOf(row.lastSignInAtMs),
    datatime: isoOf(row.createdAtMs),
  };
}

export async function deleteAvatar(tx: Db, { avatar }: Row<'users'>): Promise<void> {
  const fileId = avatar?.split('/').at(-1);
  if (fileId) await tx.deleteFrom('files').where('id', '=', fileId).execute();
}
