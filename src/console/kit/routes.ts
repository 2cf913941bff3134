import { create } from 'zustand';
import type { Language } from '../../contract/kernel/text';
import type { RouteEntry, RouteMeta } from '../../contract/menus/route';
import { parsePlace } from './location';
import { onSessionReset } from './session';

/** The account's routes, with absolute paths. Null until they are loaded. */
export const useRouteTree = create<RouteEntry[] | null>(() => null);

onSessionReset(() => useRouteTree.setState(null, true));

export function flattenRoutes(routes: RouteEntry[]): RouteEntry[] {
  return routes.flatMap((route) => [route, ...flattenRoutes(route.children ?? [])]);
}

export function titleOf({ title = '', titleEn }: RouteMeta, language: Language): string {
  return (language === 'en' && titleEn) || title;
}

/** Picks routes or tabs by route name, or by title in either language. */
export type MetaTarget = { name: string } | { title: string };

export function isTarget(item: { name: string; meta: RouteMeta }, target: MetaTarget): boolean {
  return 'name' in target ? item.name === target.name : [item.meta.title, item.meta.titleEn].includes(target.title);
}

/** A new title with no English of its own replaces the old English too. */
export function mergeMeta(meta: RouteMeta, change: RouteMeta): RouteMeta {
  return { ...meta, ...(change.title !== undefined && { titleEn: change.title }), ...change };
}

/** Changes a menu entry at any depth, until the page is loaded again. `changeTabMeta` does the same for tabs. */
export function changeRouteMeta(target: MetaTarget, change: RouteMeta): void {
  const apply = (route: RouteEntry): RouteEntry => ({
    ...route,
    meta: isTarget(route, target) ? mergeMeta(route.meta, change) : route.meta,
    children: route.children?.map(apply),
  });
  useRouteTree.setState((routes) => routes?.map(apply) ?? null, true);
}

/** Whether this account has the page at an address. A role's menu may leave out a page whose data it can read. */
export function useHasPage(): (address: string) => boolean {
  const routes = useRouteTree();
  return (address) => {
    const { pathname } = parsePlace(address);
    const asPattern = pathname.replace(/\/\d+$/, '/:id');
    return flattenRoutes(routes ?? []).some(({ path }) => path === pathname || path === asPattern);
  };
}
