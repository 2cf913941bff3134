import { setMaxListeners } from 'node:events';
import { setTimeout as rest } from 'node:timers/promises';
import type { Commit } from './group-commit';
import { isOutage } from './outage';

const RETRY_MS = 1000;

/** A commit that waits out an outage, for news that nobody will send again. It gives up once `stopping` fires. */
export function insistently(commit: Commit, stopping: AbortSignal): Commit {
  setMaxListeners(0, stopping);
  return async (work) => {
    for (;;) {
      try {
        return await commit(work);
      } catch (error) {
        if (!isOutage(error) || stopping.aborted) throw error;
        await rest(RETRY_MS, undefined, { signal: stopping }).catch(() => {});
      }
    }
  };
}
