import type { RouteMeta } from '../../../contract/menus/route';
import type { Place } from '../location';

/** A visited route. */
export interface Tab {
  /** Visits with one key share a tab. */
  key: string;
  place: Place;
  /** The route's name, and those of the routes that lead to it. */
  name: string;
  matched: string[];
  /** The route's path, with its `:parameters`. */
  pattern: string;
  params: Record<string, string | undefined>;
  component: string;
  /** Shown when the route has no icon of its own. */
  parentIcon: string;
  meta: RouteMeta;
  /** Changes to the tab's meta since it opened. They override the route's own. */
  changedMeta?: RouteMeta;
  pinned?: boolean;
}

export const CLOSE_SCOPES = ['one', 'others', 'left', 'right', 'all'] as const;
export type CloseScope = (typeof CLOSE_SCOPES)[number];

export function isClosable(tab: Tab): boolean {
  return !tab.meta.noClosable && !tab.pinned;
}

/** `fresh` takes the place of `old`, keeping what the person or the page did to it. */
export function renewed(old: Pick<Tab, 'place' | 'pinned' | 'changedMeta'>, fresh: Tab): Tab {
  const changedMeta = old.place.pathname === fresh.place.pathname ? old.changedMeta : undefined;
  return { ...fresh, pinned: old.pinned, changedMeta, meta: { ...fresh.meta, ...changedMeta } };
}

/** Makes the first tab unclosable when no other is, so that the bar is never empty. */
export function withUnclosableTab(tabs: Tab[]): Tab[] {
  if (tabs.some((tab) => tab.meta.noClosable)) return tabs;
  const first = tabs.find((tab) => !tab.meta.tabHidden);
  return tabs.map((tab) => (tab === first ? { ...tab, meta: { ...tab.meta, noClosable: true } } : tab));
}

/** A `tabHidden` page is in the list only while it is on screen, and the bar never shows it. */
export function withVisit(tabs: Tab[], visit: Tab): Tab[] {
  const kept = tabs.filter((tab) => !tab.meta.tabHidden || tab.key === visit.key);
  const isOpen = kept.some((tab) => tab.key === visit.key);
  return withUnclosableTab(
    isOpen ? kept.map((tab) => (tab.key === visit.key ? renewed(tab, visit) : tab)) : [...kept, visit],
  );
}

/** The tabs that an action on the tab `key` would close. With none, the action is disabled. */
export function closedBy(tabs: Tab[], scope: CloseScope, key: string): Tab[] {
  const at = tabs.findIndex((tab) => tab.key === key);
  const reaches = (index: number): boolean =>
    ({ one: index === at, others: index !== at, left: index < at, right: index > at, all: true })[scope];
  return tabs.filter((tab, index) => reaches(index) && isClosable(tab));
}

/** Moves pinned and unclosable tabs to the front, and otherwise keeps the order. */
export function unclosableFirst(tabs: Tab[]): Tab[] {
  return [...tabs.filter((tab) => !isClosable(tab)), ...tabs.filter(isClosable)];
}

export function withMove(tabs: Tab[], key: string, overKey: string): Tab[] {
  const moved = tabs.find((tab) => tab.key === key);
  const to = tabs.findIndex((tab) => tab.key === overKey);
  if (!moved || to < 0) return tabs;
  return unclosableFirst(tabs.filter((tab) => tab !== moved).toSpliced(to, 0, moved));
}
