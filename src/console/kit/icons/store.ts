import { shards } from 'virtual:icon-shards';
import { useSyncExternalStore } from 'react';
import { shardOf } from './shard';

const paths = new Map<string, string>();
const listeners = new Set<() => void>();
const requestedShards = new Set<number>();

/**
 * The build adds a call of this to each file that names an icon, so that the icon arrives with the file.
 * @public
 */
export function registerIcons(icons: Record<string, string>): void {
  for (const [name, path] of Object.entries(icons)) paths.set(name, path);
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function pathOf(name: string): string | undefined {
  const shard = shardOf(name);
  if (!paths.has(name) && !requestedShards.has(shard)) {
    requestedShards.add(shard);
    // An icon that cannot be fetched stays blank, which is no reason to break its page.
    shards[shard]?.().then(
      (module) => registerIcons(module.default),
      () => undefined,
    );
  }
  return paths.get(name);
}

/** An icon's outline. An icon named only at run time, as in an edited menu, is fetched with the rest of its shard. */
export function useIconPath(name: string): string | undefined {
  return useSyncExternalStore(subscribe, () => pathOf(name));
}
