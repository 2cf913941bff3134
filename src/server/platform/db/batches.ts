import type { Db } from './database';
import type { Commit } from './group-commit';
import { isOutage } from './outage';

const MAX_BATCH = 1000;

/**
 * For the most frequent writes: the items that wait for the same commit are handed to `store` together, so that they
 * share statements too. Each call resolves once its item is on disk.
 */
export function inBatches<Item>(
  commit: Commit,
  store: (tx: Db, items: Item[]) => Promise<void>,
): (item: Item) => Promise<void> {
  let open: { items: Item[]; stored: Promise<void> } | undefined;

  function openBatch(): NonNullable<typeof open> {
    const items: Item[] = [];
    const close = (): void => {
      if (open?.items === items) open = undefined;
    };
    const stored = commit((tx) => {
      close();
      return store(tx, items);
    });
    // A commit that cannot even begin never runs its work.
    stored.catch(close);
    return { items, stored };
  }

  return (item) => {
    if (!open || open.items.length >= MAX_BATCH) open = openBatch();
    open.items.push(item);
    // One bad item must not fail the others, so each item of a failed batch is tried again alone.
    return open.stored.catch((error) => (isOutage(error) ? Promise.reject(error) : commit((tx) => store(tx, [item]))));
  };
}
