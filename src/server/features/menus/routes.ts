import { ADMIN_ROLE } from '../../../contract/kernel/access';
import {
  deleteMenuEntries,
  editMenuEntry,
  listMenuEntries,
  listRoleRouteNames,
  listRoleTree,
  restoreMenu,
} from '../../../contract/menus/menu-editing';
import { listRoutes } from '../../../contract/menus/route';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import { found, Refusal } from '../../kernel/refusal';
import { among } from '../../platform/db/conditions';
import { chosenRole } from '../accounts/roles/queries';
import { saveEntry, storeFields } from './edit';
import { menuItems, treeOf } from './overlay';
import { routesFor, visibleItems } from './visible';

export const menuRoutes: Route[] = [
  handlerRoute(listRoutes, async ({ db, settings }, { actor }) => {
    const roles = await db.selectFrom('roles').selectAll().where(among('name', actor.roles)).execute();
    return { list: routesFor(await menuItems(db, settings), roles) };
  }),

  handlerRoute(listRoleTree, async ({ db }, { language }) => {
    const roles = await db.selectFrom('roles').select(['id', 'name']).orderBy('id').execute();
    const children = roles.map(({ id, name }) => ({ id, label: name, role: name }));
    return { list: [{ id: 0, label: { zh: '全部角色', en: 'All roles' }[language], children }], total: 1 };
  }),

  handlerRoute(listMenuEntries, async ({ db, settings }, { input: { role } }) => {
    const items = await menuItems(db, settings);
    return { list: treeOf(role ? visibleItems(items, [await chosenRole(db, 'role', role)]) : items) };
  }),

  handlerRoute(listRoleRouteNames, async ({ db, settings }, { input }) => {
    const role = await chosenRole(db, 'role', input.role ?? ADMIN_ROLE);
    return { list: visibleItems(await menuItems(db, settings), [role]).map(({ id }) => id) };
  }),

  handlerRoute(editMenuEntry, ({ settings }, { input, change }) =>
    change(async (edit) => ({ id: await saveEntry(edit, await menuItems(edit.tx, settings), input) })),
  ),

  handlerRoute(deleteMenuEntries, ({ settings }, { input: { ids }, change }) =>
    change(async (edit) => {
      const items = await menuItems(edit.tx, settings);
      for (const id of new Set(ids)) {
        const item = found(items.find((each) => each.id === id));
        if (item.shipped) {
          await storeFields(edit, id, item, { ...item.fields, removed: true });
          continue;
        }
        if (items.some((child) => child.parentId === id && !ids.includes(child.id))) {
          throw new Refusal(409, 'menuNotEmpty', {
            zh: '请先移走或删除它的下级菜单',
            en: 'Move or delete the entries inside it first',
          });
        }
        await edit.tx.deleteFrom('menuEdits').where('name', '=', id).execute();
        edit.audit({ subject: item.meta.title });
      }
      return null;
    }),
  ),

  handlerRoute(
    restoreMenu,
    ({ settings }, { input, change }) =>
      change(async (edit) => {
        if ('id' in input) {
          const item = found((await menuItems(edit.tx, settings)).find(({ id }) => id === input.id));
          await storeFields(edit, item.id, item, found(item.shipped).fields);
        } else {
          const dropped = await edit.tx.deleteFrom('menuEdits').returning('name').execute();
          edit.audit({ detail: { count: dropped.length } });
        }
        return null;
      }),
    { message: { zh: '已恢复默认', en: 'Defaults restored' } },
  ),
];
