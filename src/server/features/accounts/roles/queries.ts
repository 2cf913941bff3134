import { roleNameIn } from '../../../../contract/accounts/role-names';
import type * as api from '../../../../contract/accounts/roles';
import { ADMIN_ROLE, PERMISSIONS, type Permission } from '../../../../contract/kernel/access';
import type { Given, OutputOf } from '../../../../contract/kernel/endpoint';
import { LANGUAGES } from '../../../../contract/kernel/text';
import { isoOf, pageFrom } from '../../../kernel/lists';
import { fieldRefusal } from '../../../kernel/refusal';
import type { View } from '../../../kernel/view';
import { allOf, countOf, equals, sameText } from '../../../platform/db/conditions';
import type { Db, Row } from '../../../platform/db/database';

/** The shipped menu and integrations know these roles by name. */
export const BUILT_IN_ROLES = [ADMIN_ROLE, 'Editor'];

export function roleNamed(db: Db, name: string): Promise<Row<'roles'> | undefined> {
  return db.selectFrom('roles').selectAll().where(sameText('name', name)).executeTakeFirst();
}

/** The role that a field names, or a refusal at that field. */
export async function chosenRole(db: Db, field: string, name: string): Promise<Row<'roles'>> {
  const role = await roleNamed(db, name);
  if (!role) throw fieldRefusal(field, 'unknownRecord', { zh: `没有角色“${name}”`, en: `There is no role "${name}"` });
  return role;
}

export function permissionsOf({ name, permissions }: Row<'roles'>): Permission[] {
  const granted: string[] = JSON.parse(permissions);
  return PERMISSIONS.filter((permission) => name === ADMIN_ROLE || granted.includes(permission));
}

export async function listRoles(
  { db }: View,
  input: Given<typeof api.listRoles>,
): Promise<OutputOf<typeof api.listRoles>> {
  const rows = await db
    .selectFrom('roles')
    .selectAll()
    .select(countOf('userRoles', 'roleId', 'roles.id').as('userCount'))
    .where(allOf(equals('id', input.id)))
    .orderBy('id')
    .execute();
  const sought = input.role?.toLowerCase() ?? '';
  const matches = rows.filter(({ name }) =>
    LANGUAGES.some((language) => roleNameIn(language, name).toLowerCase().includes(sought)),
  );
  const roles = matches.map((row) => ({
    ...row,
    role: row.name,
    btnRolesCheckedList: permissionsOf(row),
    hiddenRoutes: JSON.parse(row.hiddenRoutes),
    limitedToDepartment: row.limitedToDepartment === 1,
    isBuiltIn: BUILT_IN_ROLES.includes(row.name),
    createdAt: isoOf(row.createdAtMs),
  }));
  return pageFrom(roles, input);
}
