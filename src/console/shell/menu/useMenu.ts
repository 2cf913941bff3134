import { useMemo, useState } from 'react';
import type { RouteEntry } from '../../../contract/menus/route';
import { config } from '../../kit/config';
import { isExternal } from '../../kit/location';
import { useRouteTree } from '../../kit/routes';
import { useActiveTab } from '../../kit/tabs/store';
import { highlightedTrail, leavesOf, menuOf, openEntry } from './tree';

export interface MenuModel {
  entries: RouteEntry[];
  /** From a first-level entry down to the highlighted one. */
  trail: RouteEntry[];
  /** The first-level entry whose menu the column and comprehensive layouts show. */
  section: RouteEntry | undefined;
  chooseSection(section: RouteEntry): void;
}

export function useMenu(): MenuModel {
  const routes = useRouteTree();
  const tab = useActiveTab();
  const entries = useMemo(() => menuOf(routes ?? []), [routes]);
  const trail = useMemo(() => highlightedTrail(entries, tab), [entries, tab]);
  // A section that the user clicked stays chosen until another tab becomes active.
  const [choice, setChoice] = useState<{ name: string; onTab?: string }>();
  if (choice && choice.onTab !== tab?.key) setChoice(undefined);
  const section = entries.find(({ name }) => name === choice?.name) ?? trail[0] ?? entries[0];

  function chooseSection(chosen: RouteEntry): void {
    if (chosen.children) setChoice({ name: chosen.name, onTab: tab?.key });
    const first = chosen.children ? leavesOf(chosen.children).find(({ path }) => !isExternal(path)) : chosen;
    if (first === chosen || (first && config.openFirstMenu && chosen !== trail[0])) openEntry(first);
  }
  return { entries, trail, section, chooseSection };
}
