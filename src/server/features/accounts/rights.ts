import type { Expression, SqlBool } from 'kysely';
import { sql } from 'kysely';
import { ADMIN_ROLE, CLIENT_PERMISSIONS, PERMISSIONS } from '../../../contract/kernel/access';
import type { Rights } from '../../kernel/actor';
import { NO_RIGHTS } from '../../kernel/actor';
import { findRecord } from '../../kernel/records';
import { fieldRefusal, referred } from '../../kernel/refusal';
import { allOf } from '../../platform/db/conditions';
import type { Db, Row } from '../../platform/db/database';

/** Where an account belongs. */
type Place = Pick<Row<'users'>, 'departmentId' | 'clientId'>;

export async function rightsOfUser(db: Db, user: Place & { userId: number }): Promise<Rights> {
  const roles = await db
    .selectFrom('userRoles')
    .innerJoin('roles', 'roles.id', 'userRoles.roleId')
    .select(['name', 'permissions', 'limitedToDepartment'])
    .where('userId', '=', user.userId)
    .orderBy('roles.id')
    .execute();
  return rightsOfRoles(db, roles, user);
}

export interface StaffMember extends Pick<Row<'users'>, 'id' | 'username' | 'departmentId'> {
  rights: Rights;
}

/** The enabled accounts, by user name. `where` narrows them by the columns of `users`. */
export async function staffWithRights(db: Db, where: Expression<SqlBool> = allOf()): Promise<StaffMember[]> {
  const users = await db
    .selectFrom('users')
    .select(['id', 'username', 'departmentId', 'clientId'])
    .where('disabled', '=', 0)
    .where(where)
    .orderBy('username')
    .execute();
  const staff: StaffMember[] = [];
  for (const user of users) {
    staff.push({ ...user, rights: await rightsOfUser(db, { ...user, userId: user.id }) });
  }
  return staff;
}

/** The roles' permissions add up. If any role is limited to its department, all are, unless one is Admin. */
export async function rightsOfRoles(
  db: Db,
  roles: Pick<Row<'roles'>, 'name' | 'permissions' | 'limitedToDepartment'>[],
  { departmentId, clientId }: Place,
): Promise<Rights> {
  if (!roles.length) return NO_RIGHTS;
  const admin = roles.some(({ name }) => name === ADMIN_ROLE);
  const granted = new Set(roles.flatMap((role): string[] => JSON.parse(role.permissions)));
  const isLimited = !admin && roles.some((role) => role.limitedToDepartment);
  return {
    admin,
    roles: roles.map(({ name }) => name),
    permissions: (clientId === null ? PERMISSIONS : CLIENT_PERMISSIONS).filter(
      (permission) => admin || granted.has(permission),
    ),
    clientId,
    firmId: admin ? null : await firmIdOf(db, departmentId),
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

/** The firm that a department is, or lies in. */
export async function firmIdOf(db: Db, departmentId: number | null): Promise<number | null> {
  if (departmentId === null) return null;
  const { rows } = await sql<{ id: number }>`
    with recursive above (id, "parentId", depth) as (
      select id, "parentId", 0 from departments where id = ${departmentId}
      union all select departments.id, departments."parentId", depth + 1 from departments join above on departments.id = above."parentId"
    ) select firms.id from above join firms on firms."departmentId" = above.id order by depth limit 1`.execute(db);
  return rows[0]?.id ?? null;
}

/** An Admin could untie themselves, so the two would only look like a limit. */
export async function checkAccountsClient(db: Db, clientId: number | null, roles: string[]): Promise<void> {
  if (clientId === null) return;
  referred('clientId', await findRecord(db, 'clients', clientId));
  if (!roles.includes(ADMIN_ROLE)) return;
  throw fieldRefusal('clientId', 'adminWithClient', {
    zh: '管理员能看到全部数据，不能是车企账号。请另选角色',
    en: "An Admin sees everything, so cannot be a client's account. Choose another role",
  });
}
