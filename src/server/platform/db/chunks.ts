/** Keeps a statement of up to 60 columns within both stores' limits on parameters. */
const ROWS_PER_STATEMENT = 500;

/** Cuts rows into chunks for multi-row inserts. An empty list gives no chunk, and so no statement. */
export function* inChunks<Item>(items: readonly Item[], size = ROWS_PER_STATEMENT): Generator<Item[]> {
  for (let from = 0; from < items.length; from += size) yield items.slice(from, from + size);
}
