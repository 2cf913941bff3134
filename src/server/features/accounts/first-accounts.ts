import { ADMIN_ROLE, PERMISSIONS } from '../../../contract/kernel/access';
import type { Db } from '../../platform/db/database';
import type { StoredPassword } from './passwords';

/** Gives a new store the built-in roles, and the account `admin`. */
export async function addFirstAccounts(tx: Db, password: StoredPassword): Promise<void> {
  const createdAtMs = Date.now();
  const addRole = (name: string, permissions: string[]): Promise<{ id: number }> =>
    tx
      .insertInto('roles')
      .values({ name, permissions: JSON.stringify(permissions), createdAtMs })
      .returning('id')
      .executeTakeFirstOrThrow();
  // An Admin holds every permission, also those that later versions add, so none is listed.
  const adminRole = await addRole(ADMIN_ROLE, []);
  await addRole(
    'Editor',
    PERMISSIONS.filter((permission) => /^(read|write|review|cancel):|^manage:deadline$/.test(permission)),
  );

  const admin = await tx
    .insertInto('users')
    .values({ username: 'admin', ...password, createdAtMs })
    .returning('id')
    .executeTakeFirstOrThrow();
  await tx.insertInto('userRoles').values({ userId: admin.id, roleId: adminRole.id }).execute();
}
