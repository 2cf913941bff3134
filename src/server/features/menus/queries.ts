import { ADMIN_ROLE } from '../../../contract/kernel/access';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/menus/menu-editing';
import type { MenuEntry } from '../../../contract/menus/menu-editing';
import type { RouteEntry } from '../../../contract/menus/route';
import type { Theme } from '../../../contract/menus/theme';
import type { View } from '../../kernel/view';
import { among } from '../../platform/db/conditions';
import { chosenRole } from '../accounts/roles/queries';
import { consoleDefaults } from './console-defaults';
import type { MenuSettings } from './overlay';
import { menuItems, treeOf } from './overlay';
import { routesFor, visibleItems } from './visible';

/** The pages that the actor's console offers. */
export async function listRoutes(
  { db, actor }: View,
  settings: MenuSettings,
): Promise<{ list: RouteEntry[]; theme: Partial<Theme> }> {
  const roles = await db.selectFrom('roles').selectAll().where(among('name', actor.roles)).execute();
  return { list: routesFor(await menuItems(db, settings), roles), theme: (await consoleDefaults(db)).theme };
}

export async function listRoleTree({ db, language }: View): Promise<OutputOf<typeof api.listRoleTree>> {
  const roles = await db.selectFrom('roles').select(['id', 'name']).orderBy('id').execute();
  const children = roles.map(({ id, name }) => ({ id, label: name, role: name }));
  return { list: [{ id: 0, label: { zh: '全部角色', en: 'All roles' }[language], children }], total: 1 };
}

/** The whole menu or, given a role, the part that it gets. */
export async function listMenuEntries(
  { db }: View,
  settings: MenuSettings,
  { role }: Given<typeof api.listMenuEntries>,
): Promise<{ list: MenuEntry[] }> {
  const items = await menuItems(db, settings);
  return { list: treeOf(role ? visibleItems(items, [await chosenRole(db, 'role', role)]) : items) };
}

export async function listRoleRouteNames(
  { db }: View,
  settings: MenuSettings,
  input: Given<typeof api.listRoleRouteNames>,
): Promise<{ list: string[] }> {
  const role = await chosenRole(db, 'role', input.role ?? ADMIN_ROLE);
  return { list: visibleItems(await menuItems(db, settings), [role]).map(({ id }) => id) };
}
