import type { RouteEntry } from '../../../contract/menus/route';
import { addressOf, isExternal, navigate, parsePlace } from '../../kit/location';
import { flattenRoutes } from '../../kit/routes';
import type { Tab } from '../../kit/tabs/rules';
import { reloadTab, useTabs } from '../../kit/tabs/store';
import { unlessUnsaved } from '../../kit/unsaved';
import { withProgress } from '../router/progress';

const RELOAD_PROGRESS_MS = 200;

/** The routes as the menu shows them. A parent whose children are all hidden is a plain entry. */
export function menuOf(routes: RouteEntry[]): RouteEntry[] {
  return routes.flatMap((route) => {
    if (route.meta.hidden) return [];
    const children = menuOf(route.children ?? []);
    const onlyRepeatsItself = children.length === 1 && children[0]?.meta.title === route.meta.title;
    if (route.meta.levelHidden || onlyRepeatsItself) return children;
    return [{ ...route, children: children.length ? children : undefined }];
  });
}

function trailTo(menu: RouteEntry[], isGoal: (entry: RouteEntry) => boolean): RouteEntry[] {
  for (const entry of menu) {
    const below = trailTo(entry.children ?? [], isGoal);
    if (below.length || isGoal(entry)) return [entry, ...below];
  }
  return [];
}

/** The entries from the top of the menu down to the one that is highlighted for this tab. */
export function highlightedTrail(menu: RouteEntry[], tab: Tab | undefined): RouteEntry[] {
  if (!tab) return [];
  const paths = [tab.meta.activeMenu, addressOf(tab.place), tab.place.pathname];
  const trails = [
    ...paths.map((path) => trailTo(menu, (entry) => entry.path === path)),
    trailTo(menu, ({ name }) => tab.matched.includes(name)),
  ];
  return trails.find((trail) => trail.length) ?? [];
}

export function leavesOf(menu: RouteEntry[]): RouteEntry[] {
  return flattenRoutes(menu).filter(({ children }) => !children);
}

/** Mounts a page afresh, with a flash of the progress bar to show that something happened. */
export function reloadView(key = useTabs.getState().activeKey): void {
  unlessUnsaved([key], () => {
    reloadTab(key);
    void withProgress(new Promise((resolve) => setTimeout(resolve, RELOAD_PROGRESS_MS)));
  });
}

/** Goes to an entry's tab as it was left, opens one, or reloads it if it is already on screen. */
export function openEntry({ path, meta }: RouteEntry): void {
  if (isExternal(path)) {
    window.open(path, meta.target ?? '_blank', 'noopener,noreferrer');
    return;
  }
  const { tabs, activeKey } = useTabs.getState();
  const tab = tabs.find(({ key, place }) => key === path || addressOf(place) === addressOf(parsePlace(path)));
  if (tab?.key === activeKey) reloadView();
  else navigate(tab ? addressOf(tab.place) : path);
}
