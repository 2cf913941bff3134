import { MINUTE_MS } from '../../../calendar/business-time';
import type { Core } from '../../kernel/app';
import { type Job, repeat } from '../../platform/background';
import type { Cluster } from '../../platform/cluster/cluster';
import type { Db } from '../../platform/db/database';
import { abandonCommandsExcept } from '../commands/delivery';
import { dropLinksExcept } from '../piles/presence';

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
    const now = { nodes: String(await cluster.liveNodeIds(core.db)), atMs: performance.now() };
    if (now.nodes === last.nodes && now.atMs - last.atMs < MINUTE_MS) return;
    await forgetDeadNodes(core, cluster);
    last = now;
  });
}
