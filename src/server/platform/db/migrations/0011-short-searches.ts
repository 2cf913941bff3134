import type { Schema } from './schema';

/** A Chinese name is often looked for by one or two characters, which PostgreSQL's trigrams cannot find. */
export async function shortSearches({ isSqlite, runWhole }: Schema): Promise<void> {
  if (isSqlite) return;
  await runWhole(`
    create function short_runs(words text) returns text[] language sql immutable strict parallel safe
    return array(
      select substr(words, start, size) from generate_series(1, length(words)) start, generate_series(1, 2) size);
    create index owners_short_search on owners using gin (short_runs(name));
    create index piles_short_search on piles using gin (short_runs(name)) where name is not null`);
}
