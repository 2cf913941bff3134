import { parseInstant, wallClockAt } from '../../../calendar/business-time';
import type { Core } from '../../kernel/app';
import { repeat, together } from '../../platform/background';
import type { Cluster } from '../../platform/cluster/cluster';
import { sameText } from '../../platform/db/conditions';
import { precompiled } from '../../platform/db/precompiled';
import { retryingThroughOutages } from '../../platform/db/retrying';
import type { PileGate, PileLink, PilePort, RegisteredPile } from '../../protocols/port';
import { clearOfflineAlarm } from '../alarms/store';
import { deliverCommands, pilesWithCommands } from '../commands/delivery';
import type { CommandKinds } from '../commands/kind';
import { finishKeyRotation } from '../commands/maintenance/key-rotation';
import { matchingHash } from '../piles/offered-keys';
import { linkIdsOf, markOffline, markOnline } from '../piles/presence';
import { resendUnanswered } from '../power/schedules';
import { chargeEventStore } from './charge-events';
import { forgetDeadNodes } from './dead-nodes';
import { startMessageLog } from './message-log';
import { onOwnConnection, reportsOf } from './pile-port';
import { type Connection, reviewConnections } from './review';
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

/** Few columns, because a socket holds on to this row for as long as it lives. */
const findCredentials = precompiled((db, { code }: { code: string }) =>
  db
    .selectFrom('piles')
    .select(['id', 'code', 'protocol', 'ratedW', 'keyHash', 'offeredKeys'])
    .where(sameText('code', code)),
);

export async function startFleet(core: Core, cluster: Cluster, kinds: CommandKinds): Promise<Fleet> {
  const { db, commit, hints, log, zone } = core;
  await forgetDeadNodes(core, cluster);
  const connections = new Map<number, Connection>();
  const nextLinkId = linkIdsOf(cluster.nodeId);
  const stopping = new AbortController();
  const commitThroughOutages = retryingThroughOutages(commit, stopping.signal);
  const storeChargeEvent = chargeEventStore(core);
  const messages = startMessageLog(core);
  const unknownPiles = startUnknownPileLog(core);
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
      .then(() => deliverCommands({ commitThroughOutages, kinds, ...core }, cluster.nodeId, pileId, linkNow))
      .catch((err) => log.error({ err, pileId }, 'delivering commands failed'));
  }

  function review(pileIds: number[]): Promise<void> {
    return reviewConnections(commitThroughOutages, connections, pileIds).catch((err) =>
      log.error({ err }, 'reviewing connections failed'),
    );
  }

  cluster.onNews((news) => {
    if ('wake' in news) deliver(news.wake);
    if ('changed' in news) void review([news.changed]);
  });
  cluster.onReturn(() => void review([...connections.keys()]).then(() => hints.publish('pile')));

  function detach(connection: Connection): void {
    const { pile, linkId } = connection;
    if (connections.get(pile.id) !== connection) return;
    connections.delete(pile.id);
    const lastSeenAtMs = Date.now();
    commitThroughOutages((tx) => markOffline(tx, { id: pile.id, linkId, lastSeenAtMs }))
      .then(() => hints.publish('pile', pile.departmentId))
      .catch((err) => log.error({ err, pileId: pile.id }, 'marking a pile offline failed'));
  }

  async function attach(registered: RegisteredPile, link: PileLink): Promise<PilePort> {
    const { id } = registered;
    const newKeyHash = unconfirmedKeys.get(registered);
    const linkId = nextLinkId();
    const { pile, wasMissed } = await commit(async (tx) => {
      if (newKeyHash) await finishKeyRotation(tx, id, newKeyHash);
      await resendUnanswered(onOwnConnection(tx), id);
      const [pile] = await markOnline(tx, { id, linkId, lastSeenAtMs: Date.now() });
      if (!pile) throw new Error(`Pile ${id} has been deleted`);
      return { pile, wasMissed: await clearOfflineAlarm(tx, id) };
    });
    const connection: Connection = { pile, link, linkId, isReady: false, delivery: Promise.resolve() };
    const earlier = connections.get(id);
    connections.set(id, connection);
    earlier?.link.close();
    cluster.tell({ changed: id });
    hints.publish('pile', pile.departmentId);
    if (wasMissed) hints.publish('alarm', pile.departmentId);

    const { boot, ...reports } = reportsOf(core, pile);
    return {
      async boot(device) {
        const isNew = await boot(device);
        // A boot may queue a command, and need not be the first message on its connection.
        deliver(id);
        return isNew;
      },
      chargeEvent: (event) => storeChargeEvent(pile, event),
      parseTime: (text) => parseInstant(text, pile.clockIsUtc ? 'UTC' : zone),
      wallClock: () => wallClockAt(Date.now(), pile.clockIsUtc ? 'UTC' : zone),
      log: (exchange) => messages.add(pile, exchange),
      ready() {
        if (connection.isReady) return;
        connection.isReady = true;
        deliver(id);
      },
      detach: () => detach(connection),
      ...reports,
    };
  }

  return {
    attach,
    turnAway: unknownPiles.add,
    connectedCount: () => connections.size,
    messageCount: messages.count,
    wake(pileId) {
      deliver(pileId);
      cluster.tell({ wake: pileId });
    },
    async find(code) {
      const [pile] = await findCredentials(db, { code });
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
      return together(unknownPiles, messages, missedCommands).stop();
    },
  };
}
