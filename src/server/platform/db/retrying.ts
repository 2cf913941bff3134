import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Commit } from './group-commit';
import { isOutage } from './outage';

const RETRY_MS = 1000;

/** A commit that is retried while the store is away, for facts that nobody will send again, until `stopping` fires. */
export function retryingThroughOutages(commit: Commit, stopping: AbortSignal): Commit {
  setMaxListeners(0, stopping);
  return async (work, options) => {
    for (;;) {
      try {
        return await commit(work, options);
      } catch (error) {
        if (!isOutage(error) || stopping.aborted) throw error;
        await sleep(RETRY_MS, undefined, { signal: stopping }).catch(() => {});
      }
    }
  };
}
