import { type Grants, passes } from '../../../contract/kernel/access';
import type { RouteEntry } from '../../../contract/menus/route';
import { addressOf, isExternal, parsePlace } from '../../kit/location';
import { flattenRoutes } from '../../kit/routes';
import { ACCOUNT_ROUTES, CATCH_ALL, OPEN_ROUTES } from './constant-routes';

function resolvePath(path: string, parentPath: string): string {
  if (isExternal(path)) return path;
  return addressOf(parsePlace(path.startsWith('/') ? path : `${parentPath}/${path}`));
}

/** The first page in the menu, or failing that the first at all. */
function firstChildPath(children: RouteEntry[]): string | undefined {
  const pages = children.filter(({ path }) => !isExternal(path) && !path.includes('/:'));
  return (pages.find(({ meta }) => !meta.hidden) ?? pages[0])?.path;
}

function convert(routes: RouteEntry[], parentPath: string, grants: Grants | null): RouteEntry[] {
  return routes.flatMap((route): RouteEntry[] => {
    const meta = route.meta ?? {};
    if (grants && meta.guard && !passes(grants, meta.guard)) return [];
    const path = resolvePath(route.path, parentPath);
    const redirect = route.redirect ? resolvePath(route.redirect, path) : undefined;
    if (!route.children?.length) return [{ ...route, path, meta, redirect, children: undefined }];
    const children = convert(route.children, path, grants);
    return children.length ? [{ ...route, path, meta, children, redirect: redirect ?? firstChildPath(children) }] : [];
  });
}

/**
 * Merges a route list with the constant routes, making paths absolute and sending each parent to its first child.
 * With `grants`, routes whose guard fails are dropped, and so is a parent that loses every child.
 */
export function buildRouteTree(list: RouteEntry[], grants: Grants | null): RouteEntry[] {
  const routes = convert([...OPEN_ROUTES, ...list, ...ACCOUNT_ROUTES], '', grants);
  const paths = flattenRoutes(routes).map(({ path }) => path);
  // With the home page removed from the menu, `/` still has to lead somewhere.
  const firstPage = firstChildPath(routes.filter(({ meta }) => !meta.hidden)) ?? '/404';
  if (!paths.includes('/')) routes.push({ path: '/', name: 'Start', redirect: firstPage, meta: { hidden: true } });
  if (!paths.includes(CATCH_ALL.path)) routes.push(CATCH_ALL);
  return routes;
}
