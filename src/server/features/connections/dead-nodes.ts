import { MINUTE_MS } from '../../../calendar/business-time';
import type { Core } from '../../kernel/app';
import { type Job, repeat } from '../../platform/background';
import type { Cluster } from '../../platform/cluster/cluster';
import { among, anyOf } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { abandonCommandsExcept } from '../commands/delivery';
import { dropLinksExcept, isLinkedTo } from '../piles/presence';

const WATCH_MS = 1000;

/** Marks the piles of dead nodes offline, and the commands that they were sending as unknown. */
export async function forgetDeadNodes({ commit, hints }: Core, cluster: Cluster): Promise<void> {
  async function forget(tx: Db): Promise<boolean> {
    // Asked inside the commit, so that a node that has just come back keeps what it has claimed again.
    const live = [cluster.nodeId, ...(await cluster.liveNodeIds(tx))];
    const [hadPiles, hadCommands] = [await dropLinksExcept(tx, live), await abandonCommandsExcept(tx, live)];
    return hadPiles || hadCommands;
  }
  if (await commit(forget)) for (const topic of ['pile', 'command']) hints.publish(topic);
}

/** Tidies up when the nodes change, and once a minute for one that came and went between two looks. */
export function startNodeWatch(core: Core, cluster: Cluster): Job {
  let last = { nodes: '', atMs: 0 };
  return repeat(core.log, 'watching the other nodes', WATCH_MS, async () => {
    const live = await cluster.liveNodeIds(core.db);
    const now = { nodes: String(live), atMs: performance.now() };
    if (now.nodes === last.nodes && now.atMs - last.atMs < MINUTE_MS) return;
    if (await hasTracesOfOthers(core.db, [cluster.nodeId, ...live])) await forgetDeadNodes(core, cluster);
    last = now;
  });
}

/** Whether a pile or a command is held by none of these nodes. Looking first spares the other nodes a wait for the lock. */
async function hasTracesOfOthers(db: Db, nodeIds: number[]): Promise<boolean> {
  const piles = db
    .selectFrom('piles')
    .select('id')
    .where('linkId', 'is not', null)
    .where((eb) => eb.not(anyOf(...nodeIds.map(isLinkedTo))));
  const commands = db
    .selectFrom('commands')
    .select('id')
    .where('status', '=', 'sent')
    .where((eb) => eb.not(among('sentBy', nodeIds)));
  return !!(await piles.unionAll(commands).limit(1).executeTakeFirst());
}
