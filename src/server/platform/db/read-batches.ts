import { setImmediate as nextTurn } from 'node:timers/promises';

const MAX_BATCH = 1000;
const MAX_GATHER_MS = 20;

/**
 * For what every pile looks up as it connects: the keys that are asked for together are handed to `read` together.
 * A key that `read` leaves out of its result resolves to undefined.
 */
export function readInBatches<Key, Value>(
  read: (keys: Key[]) => Promise<ReadonlyMap<Key, Value>>,
): (key: Key) => Promise<Value | undefined> {
  let open: { keys: Set<Key>; found: Promise<ReadonlyMap<Key, Value>> } | undefined;

  /** Node accepts one connection per turn of the event loop, so a batch stays open for as long as each turn adds to it. */
  async function gatherAndRead(keys: Set<Key>): Promise<ReadonlyMap<Key, Value>> {
    const untilMs = performance.now() + MAX_GATHER_MS;
    let before: number;
    do {
      before = keys.size;
      await nextTurn();
    } while (keys.size > before && performance.now() < untilMs);
    if (open?.keys === keys) open = undefined;
    return read([...keys]);
  }

  return async (key) => {
    if (!open || open.keys.size >= MAX_BATCH) {
      const keys = new Set<Key>();
      open = { keys, found: gatherAndRead(keys) };
    }
    open.keys.add(key);
    return (await open.found).get(key);
  };
}
