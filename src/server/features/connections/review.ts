import { MINUTE_MS } from '../../../calendar/business-time';
import type { Core } from '../../kernel/app';
import { type Job, repeat } from '../../platform/background';
import { inChunks } from '../../platform/db/chunks';
import type { PileLink } from '../../protocols/port';
import { pileKeyMatches } from '../piles/keys';
import { type LinkedPile, linkedPiles, linksOfNode, markOffline, restoreLinks } from '../piles/presence';

// News between nodes can be lost, and a node that thaws acts on what is long past. So each node keeps comparing the
// connections that it holds with the store, and mends whichever is wrong.

/** A node reviews all its connections every second, or as much less often as keeps it to this many piles a second. */
const REVIEWED_PER_SECOND = 2000;
/** A node that thaws claims piles whose sockets died while they waited for it, and lets go of them well within this. */
const RIVAL_GRACE_MS = 3000;

export interface Connection {
  pile: LinkedPile;
  link: PileLink;
  linkId: string;
  isReady: boolean;
  delivery: Promise<void>;
  /** The other link that the store has for this pile, and since when we know. */
  rival?: { linkId: string; sinceMs: number } | undefined;
  /** A key that the pile accepted on this connection, until the store has it. Changing to that one cuts nobody off. */
  newKey?: string | undefined;
}

export function connectionOf(pile: LinkedPile, { send, close }: PileLink, linkId: string): Connection {
  const link: PileLink = {
    close,
    async send(command, traits) {
      if (command.action !== 'rotateKey') return send(command, traits);
      const outcome = await send(command, traits);
      if (outcome.status === 'accepted') connection.newKey = command.key;
      return outcome;
    },
  };
  const connection: Connection = { pile, link, linkId, isReady: false, delivery: Promise.resolve() };
  return connection;
}

/** What one node holds. */
interface Held {
  connections: ReadonlyMap<number, Connection>;
  /** The ids of links that are being stored, and are not among the connections yet. */
  attaching: ReadonlySet<string>;
  /** Sends a pile the commands that wait for it. */
  deliver(pileId: number): void;
}

/**
 * Closes the connections whose pile was deleted, rekeyed or has connected elsewhere, and marks those online again that
 * the store has as offline. Where all is well it only reads.
 */
export async function reviewConnections(
  { db, commit, hints }: Core,
  { connections, deliver }: Held,
  pileIds: number[],
): Promise<void> {
  const isHeld = (connection: Connection): boolean => connections.get(connection.pile.id) === connection;
  for (const chunk of inChunks(pileIds.filter((id) => connections.has(id)))) {
    // Taken before the store is read, which is then at least as new as these.
    const reviewed = chunk.flatMap((id) => connections.get(id) ?? []);
    const stored = await linkedPiles(db, chunk);
    const unlinked: Connection[] = [];
    for (const connection of reviewed.filter(isHeld)) {
      const pile = stored.get(connection.pile.id);
      if (!pile || !hasSameCredentials(connection, pile) || hasLostTo(connection, pile.linkId)) {
        close(connection);
        continue;
      }
      if (pile.keyHash !== connection.pile.keyHash) connection.newKey = undefined;
      Object.assign(connection.pile, pile);
      if (pile.linkId === null) unlinked.push(connection);
    }
    if (!unlinked.length) continue;
    const links = () => unlinked.filter(isHeld).map(({ pile, linkId }) => ({ pileId: pile.id, linkId }));
    await commit((tx) => restoreLinks(tx, links()), { piles: () => unlinked.map(({ pile }) => pile.id) });
    for (const { pile } of unlinked) {
      hints.publish('pile', pile.departmentId);
      deliver(pile.id);
    }
  }
}

function hasSameCredentials({ pile, newKey }: Connection, { code, protocol, keyHash }: LinkedPile): boolean {
  const isOwnKey = keyHash === pile.keyHash || (!!newKey && pileKeyMatches(keyHash, Buffer.from(newKey)));
  return isOwnKey && code === pile.code && protocol === pile.protocol;
}

/** Notes a rival link, and says whether it has lasted long enough to be real. */
function hasLostTo(connection: Connection, linkId: string | null): boolean {
  if (linkId === null || linkId === connection.linkId) connection.rival = undefined;
  else if (connection.rival?.linkId !== linkId) connection.rival = { linkId, sinceMs: performance.now() };
  return !!connection.rival && performance.now() - connection.rival.sinceMs >= RIVAL_GRACE_MS;
}

/** A socket takes a moment to close, and no command may go into it meanwhile. */
function close(connection: Connection): void {
  connection.isReady = false;
  connection.link.close();
}

/** Marks offline the piles that the store has on this node, which does not hold them: a commit's outcome was lost. */
export async function dropStaleLinks({ db, commit, hints }: Core, nodeId: number, held: Held): Promise<void> {
  const stale = (await linksOfNode(db, nodeId)).filter(
    ({ pileId, linkId }) => !held.attaching.has(linkId) && held.connections.get(pileId)?.linkId !== linkId,
  );
  if (!stale.length) return;
  await commit((tx) => markOffline(tx, stale), { piles: () => stale.map(({ pileId }) => pileId) });
  hints.publish('pile');
}

export function startReviews(core: Core, nodeId: number, held: Held): Job {
  let sweptAtMs = performance.now();
  return repeat(core.log, 'reviewing connections', 1000, async () => {
    await reviewConnections(core, held, [...held.connections.keys()]);
    // Less often, because this looks through the piles of every node.
    if (performance.now() - sweptAtMs >= MINUTE_MS) {
      await dropStaleLinks(core, nodeId, held);
      sweptAtMs = performance.now();
    }
    return 1000 * Math.max(1, held.connections.size / REVIEWED_PER_SECOND);
  });
}
