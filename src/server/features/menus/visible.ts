import { ADMIN_ROLE, type Grants, passes } from '../../../contract/kernel/access';
import type { RouteEntry } from '../../../contract/menus/route';
import type { Row } from '../../platform/db/database';
import { permissionsOf } from '../accounts/roles/queries';
import type { Item } from './overlay';

function grantsOf(roles: Row<'roles'>[]): Grants {
  const names = roles.map(({ name }) => name);
  return { admin: names.includes(ADMIN_ROLE), roles: names, permissions: roles.flatMap(permissionsOf) };
}

/** The entries that someone with these roles gets. A group that loses all its children goes too. */
export function visibleItems(items: Item[], roles: Row<'roles'>[]): Item[] {
  const together = grantsOf(roles);
  const each = roles.map((role) => ({ grants: grantsOf([role]), hidden: JSON.parse(role.hiddenRoutes) as string[] }));

  function below(parentId: string | null, guarded: Item[]): Item[] {
    const siblings = items.filter((item) => item.parentId === parentId && item.state !== 'removed');
    return siblings.flatMap((item) => {
      const chain = [...guarded, item];
      const admits = (grants: Grants): boolean => chain.every(({ meta }) => !meta.guard || passes(grants, meta.guard));
      // Roles add up: a page that one role's menu leaves out stays if another role would show it on its own.
      const hiders = each.filter(({ hidden }) => hidden.includes(item.id) && !item.isEssential);
      const isShownByOther = each.some((role) => !hiders.includes(role) && admits(role.grants));
      if (!admits(together) || (hiders.length && !isShownByOther)) return [];
      if (item.kind !== 'group') return [item];
      const inside = below(item.id, chain);
      return inside.length ? [item, ...inside] : [];
    });
  }
  return roles.length ? below(null, []) : [];
}

/** The route tree that the console is given. */
export function routesFor(items: Item[], roles: Row<'roles'>[]): RouteEntry[] {
  const visible = visibleItems(items, roles);
  const isAdmin = grantsOf(roles).admin;
  const pagePaths = new Set(visible.filter(({ kind }) => kind === 'page').map(({ path }) => path));

  function routeOf({ id, parentId, path, component, redirect, meta, kind, shipped }: Item): RouteEntry {
    const children = kind === 'group' ? visible.filter((item) => item.parentId === id).map(routeOf) : undefined;
    const isInPlace = shipped && parentId === (shipped.fields.parentId ?? null);
    // The settings menu is the Admin's. Others reach their personal centre from the user menu.
    const isOffMenu = id === 'PersonalCenter' && !isAdmin;
    const wasEmptied =
      children?.every((child) => child.meta.hidden) && items.some((item) => item.parentId === id && !item.meta.hidden);
    return {
      path: isInPlace ? shipped.route.path : path,
      name: id,
      component: kind === 'group' && parentId === null ? 'Layout' : component,
      // Without one, a group leads to its first child, which is better than a page that this caller lacks.
      redirect: redirect === shipped?.route.redirect || pagePaths.has(redirect ?? '') ? redirect : undefined,
      meta: isOffMenu || wasEmptied ? { ...meta, hidden: true } : meta,
      children,
    };
  }
  return visible.filter(({ parentId }) => parentId === null).map(routeOf);
}
