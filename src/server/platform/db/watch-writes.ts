import { type RootOperationNode, TableNode } from 'kysely';
import type { Db } from './database';

const watchers = new WeakMap<Db, (table: string) => void>();

function tableWrittenBy(query: RootOperationNode): string | undefined {
  const target =
    (query.kind === 'InsertQueryNode' && query.into) ||
    (query.kind === 'UpdateQueryNode' && query.table) ||
    (query.kind === 'DeleteQueryNode' && query.from.froms[0]);
  return target && TableNode.is(target) ? target.table.identifier.name : undefined;
}

/** Tells the watcher of `db`, if any, what a query writes. `precompiled` calls it, because plugins miss its queries. */
export function reportQuery(db: Db, query: RootOperationNode): void {
  const onWrite = watchers.get(db);
  const table = onWrite && tableWrittenBy(query);
  if (table) onWrite(table);
}

/** For a statement that is written as raw SQL. */
export function reportWrite(db: Db, table: string): void {
  watchers.get(db)?.(table);
}

/** The same transaction, telling `onWrite` of each table that is written through it. Raw SQL must report itself. */
export function watchWrites(tx: Db, onWrite: (table: string) => void): Db {
  const watched: Db = tx.withPlugin({
    transformQuery({ node }) {
      reportQuery(watched, node);
      return node;
    },
    transformResult: async ({ result }) => result,
  });
  watchers.set(watched, onWrite);
  return watched;
}
