import { type Query, QueryClient } from '@tanstack/react-query';
import { onSessionReset } from '../session';

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server may be on this very machine, so the browser's idea of being offline is ignored.
    queries: { retry: false, networkMode: 'always', refetchOnWindowFocus: false },
    mutations: { networkMode: 'always' },
  },
});

onSessionReset(() => queryClient.clear());

const waiting = new WeakSet<Query>();

/**
 * Waits for a running fetch, then refetches: its answer may predate the change, and a slow query that is always
 * cancelled never ends.
 */
async function refetchWhenIdle(query: Query): Promise<void> {
  if (waiting.has(query)) return;
  if (query.state.fetchStatus === 'fetching') {
    waiting.add(query);
    await query.promise?.catch(() => undefined);
    waiting.delete(query);
  }
  await queryClient.invalidateQueries({ queryKey: query.queryKey, exact: true });
}

/** Refetches the answers on screen that depend on these topics, or all of them. */
export function refetchTopics(topics?: string[]): void {
  for (const query of queryClient.getQueryCache().getAll()) {
    const watched = (query.meta?.topics ?? []) as string[];
    if (!topics || watched.some((topic) => topics.includes(topic))) void refetchWhenIdle(query);
  }
}
