import { AliasNode, type Expression, IdentifierNode, type SelectQueryBuilder, sql } from 'kysely';
import type { Db } from './database';
import { isPostgres } from './postgres';

/**
 * The keys of a list's rows, in order, as they were when its first page was read.
 * Paging through them loses and doubles no row while others come and go, and no page is slower than the first.
 */
export interface Snapshot {
  /** The store that the list reads. */
  db: Db;
  keys?: unknown[];
}

type Keyed = { snapshotKey: unknown };

/** Whether the query may be sorted by the alias of a selection, in which case its selections must stay. */
function sortsByAlias(query: SelectQueryBuilder<unknown, never, unknown>): boolean {
  const { selections = [], orderBy } = query.toOperationNode();
  const terms = JSON.stringify(orderBy ?? '');
  return selections.some(
    ({ selection }) =>
      AliasNode.is(selection) && IdentifierNode.is(selection.alias) && terms.includes(selection.alias.name),
  );
}

/** The keys travel as one value. As rows, those of a long list would keep the piles waiting while they are read. */
async function keysOf(db: Db, sorted: Expression<unknown>): Promise<unknown[]> {
  const gather = sql.raw(isPostgres(db) ? 'json_agg' : 'json_group_array');
  const { rows } = await sql<{ keys: string | null }>`
    select cast(${gather}("snapshotKey") as text) as keys from ${sorted} as sorted`.execute(db);
  return JSON.parse(rows[0]?.keys ?? '[]');
}

/** One page of a snapshot, which is taken first if need be. A row that has left the list since is left out. */
export async function snapshotPage<Tables, From extends keyof Tables, Row>(
  snapshot: Snapshot,
  sorted: SelectQueryBuilder<Tables, From, Row>,
  key: Expression<unknown>,
  { pageNo, pageSize }: { pageNo: number; pageSize: number },
): Promise<{ rows: Row[]; total: number }> {
  const query = sorted as unknown as SelectQueryBuilder<unknown, never, object>;
  const keyColumn = sql`${key}`.as('snapshotKey');
  snapshot.keys ??= await keysOf(snapshot.db, (sortsByAlias(query) ? query : query.clearSelect()).select(keyColumn));

  const keys = snapshot.keys.slice((pageNo - 1) * pageSize, pageNo * pageSize);
  const found = keys.length ? await query.clearOrderBy().select(keyColumn).where(key, 'in', keys).execute() : [];
  const byKey = new Map(found.map((row) => [(row as Keyed).snapshotKey, row as Row]));
  return { rows: keys.flatMap((each) => byKey.get(each) ?? []), total: snapshot.keys.length };
}
