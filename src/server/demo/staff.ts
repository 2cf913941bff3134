import { USUAL_ROLES } from '../../contract/accounts/usual-roles';
import { saveDepartment } from '../features/accounts/departments/edit';
import { saveRole } from '../features/accounts/roles/edit';
import { saveUser } from '../features/accounts/users/edit';
import { userNamed } from '../features/accounts/users/queries';
import { SYSTEM } from '../kernel/actor';
import type { Change } from '../kernel/change';
import { found } from '../kernel/refusal';
import type { Row } from '../platform/db/database';
import { CENTRES } from './places';

type Username = 'admin' | 'editor' | 'installer';

/** The one installer that has an account. */
export type InstallerAccount = Pick<Row<'users'>, 'id' | 'departmentId'>;

/** The same change in an account's name, as of `atMs`. It comes from no request, so the system log stays empty. */
export function actingAs(change: Change, name: Username, atMs = change.atMs): Change {
  return change.as({ actor: { ...SYSTEM, name }, atMs });
}

/** Returns the id of the head office, and of each installer by name. */
export async function addDepartments(
  change: Change,
): Promise<{ headOfficeId: number; installerIds: Map<string, number> }> {
  async function add(name: string, parentId: number | null, order: number): Promise<number> {
    return (await saveDepartment(change, { name, parentId, order })).id;
  }
  const headOfficeId = await add('总部', null, 0);
  const installerIds = new Map<string, number>();
  for (const [position, [centre, installers]] of Object.entries(CENTRES).entries()) {
    const centreId = await add(centre, headOfficeId, position);
    for (const [place, name] of Object.keys(installers).entries())
      installerIds.set(name, await add(name, centreId, place));
  }
  return { headOfficeId, installerIds };
}

/** Adds the roles and accounts. Every account has the password of `admin`. */
export async function addStaff(
  change: Change,
  headOfficeId: number,
  installerDepartmentId: number | undefined,
  clientId: number | undefined,
): Promise<{ officeIds: number[]; editorId: number; installer: InstallerAccount }> {
  await saveRole(change, { role: 'Test', btnRolesCheckedList: ['read:system'] });
  await saveRole(change, { role: 'Installer', ...USUAL_ROLES.installer });
  await saveRole(change, { role: 'Maker', ...USUAL_ROLES.maker });
  await saveRole(change, { role: 'Auditor', btnRolesCheckedList: ['manage:systemLog'] });

  const { id: adminId, passwordHash, passwordSetAtMs, passwordIsWeak } = found(await userNamed(change.tx, 'admin'));
  const password = { passwordHash, passwordSetAtMs, passwordIsWeak, passwordWasGiven: 0 } as const;
  await saveUser(change, { id: adminId, username: 'admin', email: 'admin@example.com', departmentId: headOfficeId });
  const add = (username: string, roles: string[], departmentId: number | undefined): Promise<Row<'users'>> =>
    saveUser(change, { username, password, email: `${username}@example.com`, roles, departmentId });
  const editor = await add('editor', ['Editor'], headOfficeId);
  const test = await add('test', ['Admin', 'Editor'], headOfficeId);
  await add('auditor', ['Auditor'], headOfficeId);
  await saveUser(change, { username: 'maker', password, roles: ['Maker'], clientId });
  const installer = await add('installer', ['Installer'], installerDepartmentId);
  return { officeIds: [adminId, editor.id, test.id], editorId: editor.id, installer };
}
