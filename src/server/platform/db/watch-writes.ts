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

/** For a statement that is written as raw SQL. */
export function reportWrite(db: Db, table: string): void {
  watchers.get(db)?.(table);
}

/** The same transaction, telling `onWrite` of each table that is written through it. Raw SQL must report itself. */
export function watchWrites(tx: Db, onWrite: (table: string) => void): Db {
  const watched: Db = tx.withPlugin({
    transformQuery({ node }) {
      const table = tableWrittenBy(node);
      if (table) onWrite(table);
      return node;
    },
    transformResult: async ({ result }) => result,
  });
  watchers.set(watched, onWrite);
  return watched;
}
