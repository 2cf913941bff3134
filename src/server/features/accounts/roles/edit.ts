import { roleNameIn } from '../../../../contract/accounts/role-names';
import type * as api from '../../../../contract/accounts/roles';
import { ADMIN_ROLE, PERMISSIONS } from '../../../../contract/kernel/access';
import type { Given } from '../../../../contract/kernel/endpoint';
import type { Change } from '../../../kernel/change';
import type { Use } from '../../../kernel/records';
import { deleteRecord, editedRecord, findRecord, saveRecord } from '../../../kernel/records';
import { fieldRefusal, found, Refusal } from '../../../kernel/refusal';
import { bit } from '../../../platform/db/columns';
import type { Row } from '../../../platform/db/database';
import { BUILT_IN_ROLES, roleNamed } from './queries';

const MAX_ROLES = 500;

const USES: Use[] = [
  { table: 'userRoles', column: 'roleId', what: { zh: '用户', en: 'users' } },
  { table: 'apiKeys', column: 'roleId', what: { zh: 'API 密钥', en: 'API keys' } },
];

/** Run before a role is renamed or deleted. Refuses if anything depends on the role's name. */
async function releaseName(change: Change, { name }: Row<'roles'>): Promise<void> {
  if (BUILT_IN_ROLES.includes(name)) {
    throw new Refusal(409, 'roleBuiltIn', {
      zh: `内置角色“${roleNameIn('zh', name)}”不能改名或删除`,
      en: `${name} is built in, and cannot be renamed or deleted`,
    });
  }
  await change.emit('roleNameReleased', { name });
}

async function checkName(change: Change, name: string, before: Row<'roles'> | undefined): Promise<void> {
  const { tx } = change;
  const holder = await roleNamed(tx, name);
  if (holder && holder.id !== before?.id)
    throw fieldRefusal('role', 'nameTaken', { zh: '角色名已存在', en: 'This role name is taken' }, 409);
  if (before && before.name !== name) await releaseName(change, before);
  if (!before && (await tx.selectFrom('roles').select('id').execute()).length >= MAX_ROLES) {
    throw new Refusal(409, 'limitReached', {
      zh: `最多 ${MAX_ROLES} 个角色`,
      en: `There can be at most ${MAX_ROLES} roles`,
    });
  }
}

export async function saveRole(change: Change, input: Given<typeof api.editRole>): Promise<Row<'roles'>> {
  const { version, role: name, description, btnRolesCheckedList: ticked, hiddenRoutes, limitedToDepartment } = input;
  const before = await editedRecord(input, (id) => findRecord(change.tx, 'roles', id));
  await checkName(change, name, before);
  const target = { before, version, subject: name };
  const permissions = ticked && PERMISSIONS.filter((permission) => ticked.includes(permission));

  if (before?.name === ADMIN_ROLE) {
    if (limitedToDepartment || hiddenRoutes?.length || (permissions && permissions.length < PERMISSIONS.length)) {
      throw new Refusal(409, 'adminRoleFixed', {
        zh: '管理员始终拥有全部权限和菜单',
        en: 'Admin always has every permission and every page',
      });
    }
    return saveRecord(change, 'roles', target, { name, description, permissions: before.permissions });
  }
  return saveRecord(change, 'roles', target, {
    name,
    description,
    permissions: permissions ? JSON.stringify(permissions) : (before?.permissions ?? '[]'),
    hiddenRoutes: hiddenRoutes && JSON.stringify([...new Set(hiddenRoutes)].sort()),
    limitedToDepartment: bit(limitedToDepartment),
  });
}

export async function deleteRoles(change: Change, ids: number[]): Promise<void> {
  for (const id of new Set(ids)) {
    const role = found(await findRecord(change.tx, 'roles', id));
    await releaseName(change, role);
    await deleteRecord(change, 'roles', { id, name: role.name, subject: role.name }, USES);
  }
}
