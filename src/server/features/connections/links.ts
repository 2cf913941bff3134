import { type Expression, type SqlBool, sql } from 'kysely';
import { MINUTE_MS } from '../../../calendar/business-time';
import { type Job, repeat } from '../../platform/background';
import type { Cluster } from '../../platform/cluster/cluster';
import { among, anyOf } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import type { ChargingDeps } from './deps';

const WATCH_MS = 1000;

/** Gives ids for a node's connections. Each begins with the node's own, so the store knows who holds a pile. */
export function linkIdsOf(nodeId: number): () => string {
  let count = 0;
  return () => `${nodeId}:${++count}`;
}

export function isLinkedTo(nodeId: number): Expression<SqlBool> {
  return sql<SqlBool>`piles."linkId" like ${`${nodeId}:%`}`;
}

/** No socket outlives its node, and nobody will now hear the answer to a command that was under way there. */
export async function forgetDeadNodes({ commit, hints }: ChargingDeps, cluster: Cluster): Promise<void> {
  async function forget(tx: Db): Promise<boolean> {
    // Asked inside the commit, so that a node that has just come back keeps what it has claimed again.
    const live = [cluster.nodeId, ...(await cluster.liveNodeIds(tx))];
    const piles = tx.updateTable('piles').set({ linkId: null }).where('linkId', 'is not', null);
    const commands = tx.updateTable('commands').set({ status: 'unknown' }).where('status', '=', 'sent');
    const results = [
      await piles.where((eb) => eb.not(anyOf(...live.map(isLinkedTo)))).executeTakeFirstOrThrow(),
      await commands.where((eb) => eb.not(among('sentBy', live))).executeTakeFirstOrThrow(),
    ];
    return results.some(({ numUpdatedRows }) => numUpdatedRows > 0);
  }
  if (await commit(forget)) for (const topic of ['pile', 'command']) hints.publish(topic);
}

/** Tidies up when the nodes change, and once a minute for one that came and went between two looks. */
export function startNodeWatch(deps: ChargingDeps, cluster: Cluster): Job {
  let last = { nodes: '', atMs: 0 };
  return repeat(deps.log, 'watching the other nodes', WATCH_MS, async () => {
    const now = { nodes: String(await cluster.liveNodeIds(deps.db)), atMs: performance.now() };
    if (now.nodes === last.nodes && now.atMs - last.atMs < MINUTE_MS) return;
    await forgetDeadNodes(deps, cluster);
    last = now;
  });
}
