import { matchRoutes } from 'react-router';
import type { RouteEntry } from '../../../contract/menus/route';
import { isExternal, type Place, parsePlace } from '../../kit/location';
import type { Tab } from '../../kit/tabs/rules';
import { LAYOUT } from './constant-routes';

export interface Match {
  route: RouteEntry;
  /** From the top-level route down to `route`. */
  chain: RouteEntry[];
  /** The route's path without any query. */
  pattern: string;
  params: Record<string, string | undefined>;
}

/** Children come before their parent, so that one with its parent's own path wins. */
export function chainsOf(routes: RouteEntry[], parents: RouteEntry[] = []): RouteEntry[][] {
  return routes.flatMap((route) => [...chainsOf(route.children ?? [], [...parents, route]), [...parents, route]]);
}

function sortedQuery(search: string): string {
  const query = new URLSearchParams(search);
  query.sort();
  return query.toString();
}

/**
 * A route's path may carry a query, as in `test2?id=1`: it then outranks the plain route for exactly that query.
 * An entry with neither component nor redirect is only a link in the menu.
 */
export function matchPlace(routes: RouteEntry[], place: Place): Match | undefined {
  const candidates = chainsOf(routes).flatMap((chain) => {
    const route = chain.at(-1) as RouteEntry;
    if (isExternal(route.path) || !(route.redirect || (route.component && route.component !== LAYOUT))) return [];
    const { pathname, search } = parsePlace(route.path);
    const rank = search ? (sortedQuery(search) === sortedQuery(place.search) ? 0 : 2) : 1;
    return [{ path: pathname, route, chain, rank }];
  });
  const [best] =
    matchRoutes(
      candidates.toSorted((a, b) => a.rank - b.rank),
      place.pathname,
    ) ?? [];
  return best && { route: best.route.route, chain: best.route.chain, pattern: best.route.path, params: best.params };
}

export function isInLayout({ chain }: Match): boolean {
  return chain.some(({ component }) => component === LAYOUT);
}

/** A dynamic route gets a tab per record. The record is named by the path if that has parameters, else by the query. */
function tabKey({ route, pattern, params }: Match, place: Place): string {
  if (!route.meta.dynamicNewTab && !route.path.includes('?')) return pattern;
  const query = Object.keys(params).length ? '' : sortedQuery(place.search);
  return query ? `${place.pathname}?${query}` : place.pathname;
}

export function tabFor(match: Match, place: Place): Tab {
  const { route, chain, params } = match;
  return {
    key: tabKey(match, place),
    place,
    name: route.name,
    matched: chain.map(({ name }) => name),
    pattern: match.pattern,
    params,
    component: route.component ?? '',
    parentIcon: chain.slice(0, -1).findLast(({ meta }) => meta.icon && !meta.isCustomSvg)?.meta.icon ?? 'menu-line',
    meta: route.meta,
  };
}
