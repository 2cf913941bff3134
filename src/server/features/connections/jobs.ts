import type { Core } from '../../kernel/app';
import { startPruning } from '../../kernel/pruning';
import type { Job } from '../../platform/background';
import { together } from '../../platform/background';
import type { Cluster } from '../../platform/cluster/cluster';
import type { Settings } from '../../platform/settings';
import { startNodeWatch } from './dead-nodes';
import { pruneMessages } from './message-log';

export function startConnectionJobs(core: Core, cluster: Cluster, { messageLogDays, databaseUrl }: Settings): Job {
  return together(
    startPruning(core, 'pile messages', (tx) => pruneMessages(tx, messageLogDays, Date.now())),
    ...(databaseUrl ? [startNodeWatch(core, cluster)] : []),
  );
}
