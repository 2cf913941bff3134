import { MINUTE_MS } from '../../../calendar/business-time';
import { Refusal } from '../../kernel/refusal';
import { type Job, repeat } from '../../platform/background';
import type { ChargingDeps } from '../connections/deps';
import { pruneLeftovers } from './leftovers';

/** Takes in the work of imports, so that there is never too much of it, and none outlives the server. */
export interface ImportDesk extends Job {
  /** Runs work that holds a file in memory. It should end soon after `stopping` fires. */
  hold<Result>(work: (stopping: AbortSignal) => Promise<Result>): Promise<Result>;
  /** Runs work after all that was queued before it. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result>;
  /** Refuses when the server has as many files as it takes at once. */
  checkRoom(): void;
}

const MAX_FILES_HELD = 16;
const PRUNE_EVERY_MS = 10 * MINUTE_MS;
const PRUNE_REST_MS = 20;

export function startImportPruning({ db, commit, log }: ChargingDeps): Job {
  return repeat(log, 'pruning imports', PRUNE_EVERY_MS, async () =>
    (await pruneLeftovers(db, commit)) ? PRUNE_REST_MS : PRUNE_EVERY_MS,
  );
}

export function startImportDesk(): ImportDesk {
  const stopping = new AbortController();
  const held = new Set<Promise<unknown>>();
  let queue: Promise<unknown> = Promise.resolve();

  return {
    checkRoom() {
      if (held.size < MAX_FILES_HELD) return;
      throw new Refusal(429, 'importsBusy', {
        zh: '正在导入的文件较多，请稍后再试',
        en: 'Many files are being imported: try again shortly',
      });
    },
    hold(work) {
      const running = work(stopping.signal).finally(() => held.delete(running));
      held.add(running);
      return running;
    },
    inTurn(work) {
      const turn = queue.then(work);
      queue = turn.catch(() => undefined);
      return turn;
    },
    async stop() {
      stopping.abort();
      while (held.size) await Promise.allSettled(held);
    },
  };
}
