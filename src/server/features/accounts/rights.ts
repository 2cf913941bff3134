import type { Expression, SqlBool } from 'kysely';
import { ADMIN_ROLE, PERMISSIONS } from '../../../contract/kernel/access';
import type { Rights } from '../../kernel/actor';
import { NO_RIGHTS } from '../../kernel/actor';
import { allOf } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';

export async function rightsOfUser(db: Db, user: { userId: number; departmentId: number | null }): Promise<Rights> {
  const roles = await db
    .selectFrom('userRoles')
    .innerJoin('roles', 'roles.id', 'userRoles.roleId')
    .select(['name', 'permissions', 'limitedToDepartment'])
    .where('userId', '=', user.userId)
    .orderBy('roles.id')
    .execute();
  return rightsOfRoles(db, roles, user.departmentId);
}

export interface StaffMember extends Pick<Row<'users'>, 'id' | 'username' | 'departmentId'> {
  rights: Rights;
}

/** The enabled accounts, by user name. `where` narrows them by the columns of `users`. */
export async function staffWithRights(db: Db, where: Expression<SqlBool> = allOf()): Promise<StaffMember[]> {
  const users = await db
    .selectFrom('users')
    .select(['id', 'username', 'departmentId'])
    .where('disabled', '=', 0)
    .where(where)
    .orderBy('username')
    .execute();
  const staff: StaffMember[] = [];
  for (const user of users) {
    staff.push({ ...user, rights: await rightsOfUser(db, { userId: user.id, departmentId: user.departmentId }) });
  }
  return staff;
}

/** The roles' permissions add up. If any role is limited to its department, all are, unless one is Admin. */
export async function rightsOfRoles(
  db: Db,
  roles: Pick<Row<'roles'>, 'name' | 'permissions' | 'limitedToDepartment'>[],
  departmentId: number | null,
): Promise<Rights> {
  if (!roles.length) return NO_RIGHTS;
  const admin = roles.some(({ name }) => name === ADMIN_ROLE);
  const granted = new Set(roles.flatMap((role): string[] => JSON.parse(role.permissions)));
  const isLimited = !admin && roles.some((role) => role.limitedToDepartment);
  return {
    admin,
    roles: roles.map(({ name }) => name),
    permissions: PERMISSIONS.filter((permission) => admin || granted.has(permission)),
    scope: isLimited ? await subtreeOf(db, departmentId) : 'everything',
  };
}

/** A department and all below it. */
export async function subtreeOf(db: Db, departmentId: number | null): Promise<number[]> {
  if (departmentId === null) return [];
  const all = await db.selectFrom('departments').select(['id', 'parentId']).execute();
  // A Set's loop also visits what is added during it.
  const found = new Set([departmentId]);
  for (const parentId of found) for (const child of all) if (child.parentId === parentId) found.add(child.id);
  return [...found];
}
