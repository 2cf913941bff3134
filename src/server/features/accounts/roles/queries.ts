import { ADMIN_ROLE, PERMISSIONS, type Permission } from '../../../../contract/kernel/access';
import { fieldRefusal } from '../../../kernel/refusal';
import { sameText } from '../../../platform/db/conditions';
import type { Db, Row } from '../../../platform/db/database';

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
