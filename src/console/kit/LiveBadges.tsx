import { type ReactNode, useEffect } from 'react';
import { countAlarms } from '../../contract/alarms/alarms';
import type { Endpoint, OutputOf } from '../../contract/kernel/endpoint';
import { useApi } from './api/hooks';
import { useCan } from './Can';
import { changeRouteMeta, flattenRoutes, useRouteTree } from './routes';

const MOST_SHOWN = 99;

/**
 * Keeps the badge of the menu entry `name` at a count from the server.
 * Its section gets a dot, since a folded one hides the badge.
 */
function useLiveBadge<E extends Endpoint>(name: string, endpoint: E, countIn: (data: OutputOf<E>) => number): void {
  const routes = useRouteTree();
  const entryIn = (within: typeof routes) => flattenRoutes(within ?? []).find((route) => route.name === name);
  const entry = entryIn(routes);
  const section = routes?.find(({ children = [] }) => entryIn(children))?.name;
  const enabled = useCan()(endpoint) && Boolean(entry);
  const { data } = useApi(endpoint, undefined, { enabled, background: true });

  const count = enabled && data !== undefined ? countIn(data) : 0;
  const badge = count > MOST_SHOWN ? `${MOST_SHOWN}+` : String(count || '');
  // The badge is out of date when the count changes, and also when reloading the routes has wiped it.
  const isBehind = Boolean(entry) && (entry?.meta.badge ?? '') !== badge;
  useEffect(() => {
    if (!isBehind) return;
    changeRouteMeta({ name }, { badge });
    if (section) changeRouteMeta({ name: section }, { dot: badge !== '' });
  }, [isBehind, name, badge, section]);
}

/** The menu entries that show a live count. It renders nothing. */
export default function LiveBadges(): ReactNode {
  useLiveBadge('Alarms', countAlarms, ({ unacknowledged }) => unacknowledged);
  return null;
}
