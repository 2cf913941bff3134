import { create } from 'zustand';
import type { RouteMeta } from '../../../contract/menus/route';
import { config } from '../config';
import { addressOf, navigate } from '../location';
import { isTarget, type MetaTarget, mergeMeta } from '../routes';
import { onSessionReset } from '../session';
import { tabHasUnsavedInput, unlessUnsaved } from '../unsaved';
import { type CloseScope, closedBy, type Tab, unclosableFirst, withMove, withUnclosableTab, withVisit } from './rules';

/** A mounted page. A new serial mounts it afresh. */
interface Pane {
  key: string;
  serial: number;
}

interface TabState {
  tabs: Tab[];
  /** Empty while a page outside the layout is on screen. */
  activeKey: string;
  /** The cache of pages, least recently seen first. */
  panes: Pane[];
}

export const useTabs = create<TabState>(() => ({ tabs: [], activeKey: '', panes: [] }));

onSessionReset(() => useTabs.setState(useTabs.getInitialState(), true));

let lastSerial = 0;

/** Drops the pages seen longest ago, sparing those with unsaved input for as long as there are others. */
function trimmed(panes: Pane[]): Pane[] {
  const hidden = panes.slice(0, -1);
  const byWorth = hidden.toSorted((a, b) => Number(tabHasUnsavedInput(a.key)) - Number(tabHasUnsavedInput(b.key)));
  const dropped = byWorth.slice(0, Math.max(0, panes.length - config.keepAliveMax));
  return panes.filter((pane) => !dropped.includes(pane));
}

/** For the router: shows this route, in its tab or a new one. */
export function visitTab(visit: Tab): void {
  useTabs.setState((state) => {
    const tabs = withVisit(state.tabs, visit);
    const isSamePage = state.tabs.some(
      ({ key, place }) => key === visit.key && place.pathname === visit.place.pathname,
    );
    const cached = isSamePage ? state.panes.find(({ key }) => key === visit.key) : undefined;
    const others = state.panes.filter(
      ({ key }) => key !== visit.key && tabs.some((tab) => tab.key === key && !tab.meta.noKeepAlive),
    );
    const panes = trimmed([...others, cached ?? { key: visit.key, serial: ++lastSerial }]);
    return { tabs, panes, activeKey: visit.key };
  });
}

/** Replaces the list, and unmounts the pages of tabs that are no longer in it. */
export function setTabs(tabs: Tab[]): void {
  useTabs.setState(({ panes }) => ({
    tabs: withUnclosableTab(tabs),
    panes: panes.filter(({ key }) => tabs.some((tab) => tab.key === key)),
  }));
}

/** Closes the tab `key` (the active one by default), or those beside it. Pinned and `noClosable` tabs stay. */
export function closeTabs(scope: CloseScope, key = useTabs.getState().activeKey): void {
  const { tabs, activeKey } = useTabs.getState();
  const closed = closedBy(tabs, scope, key);
  const remaining = tabs.filter((tab) => !closed.includes(tab));
  setTabs(remaining);
  if (!closed.some((tab) => tab.key === activeKey)) return;
  const next = remaining.at(-1);
  navigate(next ? addressOf(next.place) : '/');
}

/** `closeTabs` for a person's click, which must not lose what they have typed unasked. */
export function askToCloseTabs(scope: CloseScope, key: string): void {
  const closed = closedBy(useTabs.getState().tabs, scope, key);
  unlessUnsaved(
    closed.map((tab) => tab.key),
    () => closeTabs(scope, key),
  );
}

/** Mounts one tab's page afresh, and touches no other. */
export function reloadTab(key = useTabs.getState().activeKey): void {
  const renew = (pane: Pane): Pane => (pane.key === key ? { key, serial: ++lastSerial } : pane);
  useTabs.setState(({ panes }) => ({ panes: panes.map(renew) }));
}

/** Unmounts the pages behind the one on screen, but for those with unsaved input. Their tabs stay. */
export function dropHiddenPages(): void {
  useTabs.setState(({ panes, activeKey }) => ({
    panes: panes.filter(({ key }) => key === activeKey || tabHasUnsavedInput(key)),
  }));
}

export function togglePin(key: string): void {
  const toggle = (tab: Tab): Tab => (tab.key === key ? { ...tab, pinned: !tab.pinned } : tab);
  useTabs.setState(({ tabs }) => ({ tabs: unclosableFirst(tabs.map(toggle)) }));
}

export function moveTab(key: string, overKey: string): void {
  useTabs.setState(({ tabs }) => ({ tabs: withMove(tabs, key, overKey) }));
}

/** Changes the title, icon or badge of open tabs. `changeRouteMeta` does the same for the menu. */
export function changeTabMeta(target: MetaTarget | { key: string }, change: RouteMeta): void {
  function apply(tab: Tab): Tab {
    if (!('key' in target ? tab.key === target.key : isTarget(tab, target))) return tab;
    return { ...tab, meta: mergeMeta(tab.meta, change), changedMeta: mergeMeta(tab.changedMeta ?? {}, change) };
  }
  useTabs.setState(({ tabs }) => ({ tabs: tabs.map(apply) }));
}

export function useActiveTab(): Tab | undefined {
  return useTabs(({ tabs, activeKey }) => tabs.find(({ key }) => key === activeKey));
}
