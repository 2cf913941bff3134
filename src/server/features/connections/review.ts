import { inChunks } from '../../platform/db/chunks';
import type { Db, Row } from '../../platform/db/database';
import type { Commit } from '../../platform/db/group-commit';
import type { PileLink } from '../../protocols/port';

export const IDENTITY = ['id', 'code', 'protocol', 'keyHash', 'clockIsUtc', 'departmentId'] as const;
/** What a pile was let in by. */
const CREDENTIALS = ['code', 'protocol', 'keyHash'] as const;

type Identity = Pick<Row<'piles'>, (typeof IDENTITY)[number]>;

export interface Connection {
  pile: Identity;
  link: PileLink;
  linkId: string;
  isReady: boolean;
  delivery: Promise<void>;
}

/** Holds connections against the store, and closes those whose pile was deleted, rekeyed or has connected elsewhere. */
export async function reviewConnections(
  commit: Commit,
  connections: ReadonlyMap<number, Connection>,
  pileIds: number[],
): Promise<void> {
  for (const lot of inChunks(pileIds.filter((id) => connections.has(id)))) {
    const present = (): Connection[] => lot.flatMap((id) => connections.get(id) ?? []);
    for (const [connection, pile] of await commit((tx) => judge(tx, present()))) {
      if (pile) Object.assign(connection.pile, pile);
      else connection.link.close();
    }
  }
}

/** Pairs each connection with its pile as it now is, or with nothing if it must go. */
async function judge(tx: Db, connections: Connection[]): Promise<[Connection, Identity | undefined][]> {
  const verdicts: [Connection, Identity | undefined][] = [];
  for (const connection of connections) {
    const { pile, linkId } = connection;
    const stored = tx.selectFrom('piles').select(IDENTITY).select('linkId').where('id', '=', pile.id);
    const now = await stored.executeTakeFirst();
    const stays = now && (now.linkId ?? linkId) === linkId && CREDENTIALS.every((field) => now[field] === pile[field]);
    // While this node was cut off, the others took it for dead and its piles for offline.
    if (stays && now.linkId === null) await tx.updateTable('piles').set({ linkId }).where('id', '=', pile.id).execute();
    verdicts.push([connection, stays ? now : undefined]);
  }
  return verdicts;
}
