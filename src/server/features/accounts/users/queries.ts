import { sql } from 'kysely';
import type * as api from '../../../../contract/accounts/users';
import type { User, UserStatus } from '../../../../contract/accounts/users';
import type { Given } from '../../../../contract/kernel/endpoint';
import type { Page } from '../../../kernel/lists';
import { isoOf, paginate } from '../../../kernel/lists';
import type { View } from '../../../kernel/view';
import type { Bit } from '../../../platform/db/columns';
import { allOf, among, anyOf, contains, equals, sameText } from '../../../platform/db/conditions';
import type { Db, Row } from '../../../platform/db/database';
import { hasSecondFactor } from '../duties';
import { lockedUntilMs } from '../password-guessing';
import { rulesOf } from '../policy-rules';
import { subtreeOf } from '../rights';

export const userStatus = sql<UserStatus>`case
  when users.disabled = 1 then 'disabled'
  when exists (select 1 from "userRoles" where "userId" = users.id) then 'active'
  else 'pending' end`;

export function userNamed(db: Db, username: string): Promise<Row<'users'> | undefined> {
  return db.selectFrom('users').selectAll().where(sameText('username', username)).executeTakeFirst();
}

export function allUsers(db: Db) {
  return db
    .selectFrom('users')
    .leftJoin('departments', 'departments.id', 'users.departmentId')
    .selectAll('users')
    .select(['departments.name as departmentName', userStatus.as('status'), hasSecondFactor.as('hasSecondFactor')]);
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

export function showUser(
  row: Row<'users'> & Pick<User, 'departmentName' | 'status'> & { hasSecondFactor: Bit },
  roles: string[],
  lockedUntil: number | null = null,
): User {
  return {
    ...row,
    hasSecondFactor: row.hasSecondFactor === 1,
    lockedUntil: isoOf(lockedUntil),
    roles,
    disabled: row.disabled === 1,
    lastSignInAt: isoOf(row.lastSignInAtMs),
    datatime: isoOf(row.createdAtMs),
  };
}

export async function listUsers({ db }: View, input: Given<typeof api.listUsers>): Promise<Page<User>> {
  const { id, username, role, departmentId, status } = input;
  const filters = allOf(
    equals('users.id', id),
    equals('users.clientId', input.clientId),
    username && anyOf(contains('username', username), contains('displayName', username)),
    role && sql`users.id in ${heldRoles(db).select('userId').where(sameText('roles.name', role))}`,
    departmentId && among('departmentId', await subtreeOf(db, departmentId)),
    status && sql`${userStatus} = ${status}`,
  );
  const { list, total } = await paginate(allUsers(db).where(filters), input, {
    sorting: { username: 'username', lastSignInAt: 'lastSignInAtMs', datatime: 'users.createdAtMs' },
    newestFirst: ['users.id'],
    show: (row) => row,
  });
  const rolesOf = await roleNamesOf(
    db,
    list.map((row) => row.id),
  );
  const rules = await rulesOf(db);
  const users: User[] = [];
  for (const row of list) users.push(showUser(row, rolesOf(row.id), await lockedUntilMs(db, row.username, rules)));
  return { list: users, total };
}
