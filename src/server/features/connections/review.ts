import { inChunks } from '../../platform/db/chunks';
import type { Db, Row } from '../../platform/db/database';
import type { Commit } from '../../platform/db/group-commit';
import type { PileLink } from '../../protocols/port';
import { LINK_COLUMNS, restoreLink } from '../piles/presence';

/** A connection is closed when one of these changes. */
const CREDENTIALS = ['code', 'protocol', 'keyHash'] as const;

type LinkedPile = Pick<Row<'piles'>, (typeof LINK_COLUMNS)[number]>;

export interface Connection {
  pile: LinkedPile;
  link: PileLink;
  linkId: string;
  isReady: boolean;
  delivery: Promise<void>;
}

/** Compares connections with the store, and closes those whose pile was deleted, rekeyed or has connected elsewhere. */
export async function reviewConnections(
  commit: Commit,
  connections: ReadonlyMap<number, Connection>,
  pileIds: number[],
): Promise<void> {
  for (const chunk of inChunks(pileIds.filter((id) => connections.has(id)))) {
    const present = (): Connection[] => chunk.flatMap((id) => connections.get(id) ?? []);
    for (const [connection, pile] of await commit((tx) => compare(tx, present()))) {
      if (pile) Object.assign(connection.pile, pile);
      else close(connection);
    }
  }
}

/** A socket takes a moment to close, and no command may go into it meanwhile. */
function close(connection: Connection): void {
  connection.isReady = false;
  connection.link.close();
}

/** Pairs each connection with its pile as it now is, or with nothing if it must go. */
async function compare(tx: Db, connections: Connection[]): Promise<[Connection, LinkedPile | undefined][]> {
  const pairs: [Connection, LinkedPile | undefined][] = [];
  for (const connection of connections) {
    const { pile, linkId } = connection;
    const stored = tx.selectFrom('piles').select(LINK_COLUMNS).select('linkId').where('id', '=', pile.id);
    const now = await stored.executeTakeFirst();
    const stays = now && (now.linkId ?? linkId) === linkId && CREDENTIALS.every((field) => now[field] === pile[field]);
    // While this node was cut off, the others took it for dead and its piles for offline.
    if (stays && now.linkId === null) await restoreLink(tx, pile.id, linkId);
    pairs.push([connection, stays ? now : undefined]);
  }
  return pairs;
}
