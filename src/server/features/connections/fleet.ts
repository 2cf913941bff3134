import { parseInstant, wallClockAt } from '../../../calendar/business-time';
import type { Core } from '../../kernel/app';
import { repeat, together } from '../../platform/background';
import type { Cluster } from '../../platform/cluster/cluster';
import { inBatches } from '../../platform/db/batches';
import { readInBatches } from '../../platform/db/read-batches';
import { retryingThroughOutages } from '../../platform/db/retrying';
import type { PileGate, PileLink, PilePort, RegisteredPile } from '../../protocols/port';
import { countQueued, deliverCommands, pilesWithCommands } from '../commands/delivery';
import type { CommandKinds } from '../commands/kind';
import { matchingHash } from '../piles/offered-keys';
import type { Link } from '../piles/presence';
import { linkIdsOf, markOffline } from '../piles/presence';
import { storeAttachments } from './arrivals';
import { batchedReports } from './batched-reports';
import { chargeIntakes } from './charge-events';
import { credentialsByCode } from './credentials';
import { forgetDeadNodes } from './dead-nodes';
import { oncePerBatch } from './hints';
import { startMessageLog } from './message-log';
import { startRefusalLog } from './refused';
import { keepingRefusals } from './refused-starts';
import { type Connection, connectionOf, reviewConnections, startReviews } from './review';
import { singleReports } from './single-reports';
import { standInCards } from './stand-in-cards';
import { startUnknownPileLog } from './unknown-piles/turned-away';

/** The piles that are connected to this node. */
export interface Fleet extends PileGate {
  /** Has a pile sent its queued commands, by whichever node it is connected to. */
  wake(pileId: number): void;
  /** Brings connected piles' links up to date with an edit, and closes those that could no longer connect as they did. */
  recheck(pileIds: number[]): Promise<void>;
  connectedCount(): number;
  /** How many messages piles have sent to this node. */
  messageCount(): number;
  stop(): Promise<void>;
}

/** How often to look for commands whose pile was not woken, because a node died or the store was down. */
const MISSED_COMMANDS_MS = 10_000;

export async function startFleet(base: Core, cluster: Cluster, kinds: CommandKinds): Promise<Fleet> {
  const core = { ...base, hints: oncePerBatch(base.hints) };
  const { db, commit, hints, log, zone } = core;
  await forgetDeadNodes(core, cluster);
  const connections = new Map<number, Connection>();
  const attaching = new Set<string>();
  const nextLinkId = linkIdsOf(cluster.nodeId);
  const stopping = new AbortController();
  const commitThroughOutages = retryingThroughOutages(commit, stopping.signal);
  const chargeIntakeOf = chargeIntakes(core);
  const withRefusalsKept = keepingRefusals(core);
  const standInsOf = standInCards();
  const findCredentials = readInBatches((codes: string[]) => credentialsByCode(db, codes));
  const queuedFor = readInBatches((pileIds: number[]) => countQueued(db, pileIds));
  const storeAttachment = inBatches(commit, storeAttachments);
  const storeDetachment = inBatches(commitThroughOutages, async (tx, links: (Link & { lastSeenAtMs: number })[]) => {
    await markOffline(tx, links);
    return links;
  });
  const batchedReportsOf = batchedReports(core);
  const held = { connections, attaching, deliver };
  const reviews = startReviews(core, cluster.nodeId, held);
  const messages = startMessageLog(core);
  const unknownPiles = startUnknownPileLog(core);
  const refusals = startRefusalLog(core);
  const missedCommands = repeat(log, 'looking for missed commands', MISSED_COMMANDS_MS, async () => {
    for (const pileId of await pilesWithCommands(db, cluster.nodeId)) deliver(pileId);
  });

  /** The new key that a pile came in with, before it had confirmed it. */
  const unconfirmedKeys = new WeakMap<RegisteredPile, string>();

  function deliver(pileId: number): void {
    const connection = connections.get(pileId);
    if (!connection?.isReady) return;
    const linkNow = (): PileLink | undefined =>
      connections.get(pileId) === connection && connection.isReady ? connection.link : undefined;
    connection.delivery = connection.delivery
      .then(async () => {
        // Most piles connect with nothing waiting, which one statement finds out for all of them.
        if (await queuedFor(pileId))
          await deliverCommands({ commitThroughOutages, kinds, ...core }, cluster.nodeId, pileId, linkNow);
      })
      .catch((err) => log.error({ err, pileId }, 'delivering commands failed'));
  }

  function review(pileIds: number[]): Promise<void> {
    return reviewConnections(core, held, pileIds).catch((err) => log.error({ err }, 'reviewing connections failed'));
  }

  cluster.onNews((news) => {
    if ('wake' in news) deliver(news.wake);
    if ('changed' in news && connections.has(news.changed)) void review([news.changed]);
  });
  cluster.onReturn(() => void review([...connections.keys()]).then(() => hints.publish('pile')));

  function detach(connection: Connection): void {
    const { pile, linkId } = connection;
    if (connections.get(pile.id) !== connection) return;
    connections.delete(pile.id);
    storeDetachment({ pileId: pile.id, linkId, lastSeenAtMs: Date.now() })
      .then(() => hints.publish('pile', pile.departmentId))
      .catch((err) => log.error({ err, pileId: pile.id }, 'marking a pile offline failed'));
  }

  async function attach(registered: RegisteredPile, link: PileLink): Promise<PilePort> {
    const { id } = registered;
    const newKeyHash = unconfirmedKeys.get(registered);
    const linkId = nextLinkId();
    attaching.add(linkId);
    const { pile, wasMissed, cardTypes } = await storeAttachment({ pileId: id, linkId, newKeyHash }).catch((error) => {
      attaching.delete(linkId);
      throw error;
    });
    attaching.delete(linkId);
    if (!pile) throw new Error(`Pile ${id} has been deleted`);
    const connection = connectionOf(pile, link, linkId);
    const earlier = connections.get(id);
    connections.set(id, connection);
    earlier?.link.close();
    cluster.tell({ changed: id });
    hints.publish('pile', pile.departmentId);
    if (wasMissed) hints.publish('alarm', pile.departmentId);

    const charges = chargeIntakeOf(pile);
    const { boot, ...batched } = batchedReportsOf(pile, charges.forget);
    const standIns = standInsOf(id, charges.store);
    return {
      async boot(device) {
        const isNew = await boot(device);
        charges.noteBoot();
        // A boot may queue a command, and need not be the first message on its connection.
        deliver(id);
        return isNew;
      },
      parseTime: (text) => parseInstant(text, pile.clockIsUtc ? 'UTC' : zone),
      wallClock: () => wallClockAt(Date.now(), pile.clockIsUtc ? 'UTC' : zone),
      log: (exchange) => messages.add(pile, exchange),
      ready() {
        if (connection.isReady) return;
        connection.isReady = true;
        deliver(id);
      },
      detach: () => detach(connection),
      ...batched,
      ...standIns,
      ...withRefusalsKept(pile, { ...batched, ...standIns }),
      ...singleReports(core, pile, charges.forget, cardTypes),
    };
  }

  return {
    attach,
    turnAway: unknownPiles.add,
    noteRefusal: refusals.add,
    connectedCount: () => connections.size,
    messageCount: messages.count,
    wake(pileId) {
      deliver(pileId);
      cluster.tell({ wake: pileId });
    },
    async find(code) {
      const pile = await findCredentials(code.toLowerCase());
      if (!pile) return undefined;
      const registered: RegisteredPile = {
        id: pile.id,
        code: pile.code,
        protocol: pile.protocol,
        ratedW: pile.ratedW,
        hasKey(key) {
          const hash = matchingHash(pile, key);
          if (hash && hash !== pile.keyHash) unconfirmedKeys.set(registered, hash);
          return !!hash;
        },
      };
      return registered;
    },
    recheck(pileIds) {
      for (const pileId of pileIds) cluster.tell({ changed: pileId });
      return review(pileIds);
    },
    stop() {
      stopping.abort();
      return together(unknownPiles, refusals, messages, missedCommands, reviews).stop();
    },
  };
}
