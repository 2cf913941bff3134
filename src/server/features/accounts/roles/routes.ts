import { deleteRoles, editRole, listRoles } from '../../../../contract/accounts/roles';
import { ADMIN_ROLE, PERMISSIONS } from '../../../../contract/kernel/access';
import type { Route } from '../../../http/route';
import { handlerRoute } from '../../../http/route';
import { isoOf, pageFrom } from '../../../kernel/lists';
import { deleteRecord, editedRecord, findRecord, saveRecord, type Use } from '../../../kernel/records';
import { fieldRefusal, found, Refusal } from '../../../kernel/refusal';
import { bit } from '../../../platform/db/columns';
import { allOf, contains, countOf, equals } from '../../../platform/db/conditions';
import type { Db, Row } from '../../../platform/db/database';
import { guardNames, storedEdits } from '../../menus/overlay';
import { permissionsOf, roleNamed } from './queries';

/** The shipped menu and integrations know these by name. */
const BUILT_IN = [ADMIN_ROLE, 'Editor'];
const MAX_ROLES = 500;

const USES: Use[] = [
  { table: 'userRoles', column: 'roleId', what: { zh: '用户', en: 'users' } },
  { table: 'apiKeys', column: 'roleId', what: { zh: 'API 密钥', en: 'API keys' } },
];

/** Refuses to let go of a name that something knows the role by. */
async function releaseName(tx: Db, { name }: Row<'roles'>): Promise<void> {
  if (BUILT_IN.includes(name)) {
    throw new Refusal(409, 'roleBuiltIn', {
      zh: `内置角色 ${name} 不能改名或删除`,
      en: `${name} is built in, and cannot be renamed or deleted`,
    });
  }
  if ((await storedEdits(tx)).some(({ changes }) => guardNames(changes.guard).includes(name))) {
    throw new Refusal(409, 'roleInMenuGuard', {
      zh: `有菜单的访问规则用到角色“${name}”，请先在菜单管理中修改`,
      en: `A menu entry's guard names the role "${name}". Change that under Menus first`,
    });
  }
}

async function checkName(tx: Db, name: string, before: Row<'roles'> | undefined): Promise<void> {
  const holder = await roleNamed(tx, name);
  if (holder && holder.id !== before?.id)
    throw fieldRefusal('role', 'nameTaken', { zh: '角色名已存在', en: 'This role name is taken' }, 409);
  if (before && before.name !== name) await releaseName(tx, before);
  if (!before && (await tx.selectFrom('roles').select('id').execute()).length >= MAX_ROLES) {
    throw new Refusal(409, 'limitReached', {
      zh: `最多 ${MAX_ROLES} 个角色`,
      en: `There can be at most ${MAX_ROLES} roles`,
    });
  }
}

export const roleRoutes: Route[] = [
  handlerRoute(listRoles, async ({ db }, { input }) => {
    const rows = await db
      .selectFrom('roles')
      .selectAll()
      .select(countOf('userRoles', 'roleId', 'roles.id').as('userCount'))
      .where(allOf(equals('id', input.id), input.role && contains('name', input.role)))
      .orderBy('id')
      .execute();
    const roles = rows.map((row) => ({
      ...row,
      role: row.name,
      btnRolesCheckedList: permissionsOf(row),
      hiddenRoutes: JSON.parse(row.hiddenRoutes),
      limitedToDepartment: row.limitedToDepartment === 1,
      isBuiltIn: BUILT_IN.includes(row.name),
      createdAt: isoOf(row.createdAtMs),
    }));
    return pageFrom(roles, input);
  }),

  handlerRoute(editRole, (_app, { input, change }) =>
    change(async (edit) => {
      const {
        id,
        version,
        role: name,
        description,
        btnRolesCheckedList: ticked,
        hiddenRoutes,
        limitedToDepartment,
      } = input;
      const before = await editedRecord({ id, version }, (roleId) => findRecord(edit.tx, 'roles', roleId));
      await checkName(edit.tx, name, before);
      const target = { before, version, subject: name };
      const permissions = ticked && PERMISSIONS.filter((permission) => ticked.includes(permission));

      if (before?.name === ADMIN_ROLE) {
        if (limitedToDepartment || hiddenRoutes?.length || (permissions && permissions.length < PERMISSIONS.length)) {
          throw new Refusal(409, 'adminRoleFixed', {
            zh: 'Admin 始终拥有全部权限和菜单',
            en: 'Admin always has every permission and every page',
          });
        }
        return saveRecord(edit, 'roles', target, { name, description, permissions: before.permissions });
      }
      return saveRecord(edit, 'roles', target, {
        name,
        description,
        permissions: permissions ? JSON.stringify(permissions) : (before?.permissions ?? '[]'),
        hiddenRoutes: hiddenRoutes && JSON.stringify([...new Set(hiddenRoutes)].sort()),
        limitedToDepartment: bit(limitedToDepartment),
      });
    }),
  ),

  handlerRoute(deleteRoles, (_app, { input, change }) =>
    change(async (edit) => {
      for (const id of new Set(input.ids)) {
        const role = found(await findRecord(edit.tx, 'roles', id));
        await releaseName(edit.tx, role);
        await deleteRecord(edit, 'roles', { id, name: role.name, subject: role.name }, USES);
      }
      return null;
    }),
  ),
];
