import type { Db } from './database';
import type { Commit } from './group-commit';
import { isOutage } from './outage';

const MAX_BATCH = 1000;

interface Batch<Item, Result> {
  items: Item[];
  pileIds: Set<number>;
  stored: Promise<Result[]>;
}

/**
 * For what piles report all day: the items that wait for the same commit are handed to `store` together, so that they
 * share statements too. `store` gets at most one item of each pile, and returns their results in the same order.
 * Each call resolves once its item is on disk.
 */
export function inBatches<Item extends { pileId: number }, Result>(
  commit: Commit,
  store: (tx: Db, items: Item[]) => Promise<Result[]>,
): (item: Item) => Promise<Result> {
  let open: Batch<Item, Result> | undefined;

  function openBatch(): Batch<Item, Result> {
    const [items, pileIds] = [[] as Item[], new Set<number>()];
    function close(): number[] {
      if (open?.items === items) open = undefined;
      return [...pileIds];
    }
    return { items, pileIds, stored: commit((tx) => store(tx, items), { piles: close, size: () => items.length }) };
  }

  /** One bad item must not fail the others, so each item of a failed batch is tried again alone. */
  async function storeAlone(item: Item, error: unknown): Promise<Result> {
    if (isOutage(error)) throw error;
    return (await commit((tx) => store(tx, [item]), { piles: () => [item.pileId] }))[0] as Result;
  }

  return (item) => {
    if (!open || open.items.length >= MAX_BATCH || open.pileIds.has(item.pileId)) open = openBatch();
    open.pileIds.add(item.pileId);
    const index = open.items.push(item) - 1;
    return open.stored.then(
      (results) => results[index] as Result,
      (error) => storeAlone(item, error),
    );
  };
}
