import type { RouteEntry } from '../../../contract/menus/route';
import { parsePlace } from '../../kit/location';
import { flattenRoutes } from '../../kit/routes';
import { onSessionReset, useSession } from '../../kit/session';
import { readStored, writeStored } from '../../kit/storage';
import { renewed, type Tab, unclosableFirst } from '../../kit/tabs/rules';
import { setTabs, useTabs } from '../../kit/tabs/store';
import { isInLayout, matchPlace, tabFor } from './match';

type Remembered = Pick<Tab, 'place' | 'pinned' | 'changedMeta'>;

function recall(): Remembered[] {
  const stored = readStored('tabs', 'sessionStorage') as { accountId?: unknown; tabs?: unknown } | undefined;
  if (stored?.accountId !== useSession.getState().id || !Array.isArray(stored.tabs)) return [];
  return stored.tabs.filter((tab) => typeof tab?.place?.pathname === 'string' && typeof tab.place.search === 'string');
}

/** Opens the `noClosable` routes and the tabs from before F5, and drops any tab that these routes do not offer. */
export function fitTabsTo(routes: RouteEntry[]): void {
  const open = useTabs.getState().tabs;
  const fixed = flattenRoutes(routes).filter(({ meta, path }) => meta.noClosable && !path.includes('/:'));
  const wanted = [...(open.length ? open : recall()), ...fixed.map(({ path }) => ({ place: parsePlace(path) }))];
  const tabs = new Map<string, Tab>();
  for (const old of wanted) {
    const match = matchPlace(routes, old.place);
    if (!match || match.route.redirect || !isInLayout(match)) continue;
    const tab = renewed(old, tabFor(match, old.place));
    if (!tabs.has(tab.key)) tabs.set(tab.key, tab);
  }
  setTabs(unclosableFirst([...tabs.values()]));
}

/** Keeps the tabs in session storage, so that each browser tab has its own and they survive F5. */
export function rememberTabs(): void {
  useTabs.subscribe(({ tabs }) => {
    const remembered = tabs.map(({ place, pinned, changedMeta }) => ({ place, pinned, changedMeta }));
    writeStored('tabs', { accountId: useSession.getState().id, tabs: remembered }, 'sessionStorage');
  });
  onSessionReset(() => writeStored('tabs', undefined, 'sessionStorage'));
}
