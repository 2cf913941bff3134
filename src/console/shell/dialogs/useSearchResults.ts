import { useEffect, useState } from 'react';
import type { Language } from '../../../contract/kernel/text';
import type { RouteEntry, RouteMeta } from '../../../contract/menus/route';
import { type Suggestion, search } from '../../../contract/reports/search';
import { useApi } from '../../kit/api/hooks';
import { isExternal } from '../../kit/location';
import { titleOf, useRouteTree } from '../../kit/routes';
import { useLanguage } from '../../kit/text';
import { menuOf, openEntry } from '../menu/tree';
import { chainsOf } from '../router/match';
import { SEARCH_ENGINES } from './search-engines';

const DEBOUNCE_MS = 500;
const MAX_PAGES = 8;
const ICONS = {
  pile: 'charging-pile-line',
  owner: 'user-3-line',
  order: 'bill-line',
  workOrder: 'todo-line',
  device: 'archive-line',
  firm: 'building-2-line',
  car: 'car-line',
  card: 'bank-card-line',
  web: 'global-line',
};

export interface SearchResult {
  key: string;
  kind: 'page' | keyof typeof ICONS;
  title: string;
  detail: string;
  meta: RouteMeta;
  open(): void;
}

/** Like every suggestion, a page opens in a new window. */
function openPage(entry: RouteEntry): void {
  if (isExternal(entry.path)) openEntry(entry);
  else window.open(`#${entry.path}`, '_blank');
}

/** Pages match by their title in either language, or by their path. */
function pagesMatching(routes: RouteEntry[], keyword: string, language: Language): SearchResult[] {
  const results = chainsOf(menuOf(routes)).flatMap((chain): SearchResult[] => {
    const entry = chain.at(-1) as RouteEntry;
    const { name, meta, path, children } = entry;
    if (children || !`${meta.title} ${meta.titleEn} ${path}`.toLowerCase().includes(keyword.toLowerCase())) return [];
    const detail = chain
      .slice(0, -1)
      .map((parent) => titleOf(parent.meta, language))
      .join(' / ');
    return [{ key: name, kind: 'page', title: titleOf(meta, language), detail, meta, open: () => openPage(entry) }];
  });
  return results.slice(0, MAX_PAGES);
}

function openSuggestion({ url, value }: Suggestion): void {
  // No `noopener` for a console address: the new window needs its opener to inherit a token in session storage.
  if (url?.startsWith('#')) window.open(url, '_blank');
  else if (url && /^https?:/i.test(url)) window.open(url, '_blank', 'noopener,noreferrer');
  else window.open(SEARCH_ENGINES.Baidu + encodeURIComponent(value), '_blank', 'noopener,noreferrer');
}

/** Pages are matched at once; the server is asked for records once typing pauses. */
export function useSearchResults(keyword: string): {
  results: SearchResult[];
  isSearching: boolean;
  error: Error | null;
} {
  const language = useLanguage();
  const routes = useRouteTree() ?? [];
  const [settled, setSettled] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setSettled(keyword), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [keyword]);
  const { data, isLoading, error } = useApi(
    search,
    { keyword: settled },
    { enabled: settled !== '', background: true },
  );

  const suggestions = (keyword && keyword === settled && data?.list) || [];
  const records = suggestions.map((suggestion): SearchResult => {
    const { value, url, detail } = suggestion;
    const kind = suggestion.kind in ICONS ? suggestion.kind : 'web';
    return {
      key: `${url} ${value}`,
      kind,
      title: value,
      detail,
      meta: { icon: ICONS[kind] },
      open: () => openSuggestion(suggestion),
    };
  });
  return {
    results: [...pagesMatching(routes, keyword, language), ...records],
    isSearching: keyword !== settled || isLoading,
    error,
  };
}
