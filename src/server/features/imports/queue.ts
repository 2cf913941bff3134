import { Refusal } from '../../kernel/refusal';
import type { Job } from '../../platform/background';

/** Limits how many files this server has in memory, and lets it wait for their imports when it stops. */
export interface ImportQueue extends Job {
  /** Refuses when the server has as many files as it takes at once. */
  checkRoom(): void;
  filesHeld(): number;
  /** Runs work that holds a file in memory, and counts it until it ends. It should end soon after `stopping` fires. */
  track<Result>(work: (stopping: AbortSignal) => Promise<Result>): Promise<Result>;
  /** Runs work once all that was given to `inTurn` before it has ended. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result>;
}

const MAX_FILES_HELD = 16;
const RETRY_AFTER_S = 30;

export function createImportQueue(): ImportQueue {
  const stopping = new AbortController();
  const held = new Set<Promise<unknown>>();
  let lastTurn: Promise<unknown> = Promise.resolve();

  return {
    filesHeld: () => held.size,
    checkRoom() {
      if (held.size < MAX_FILES_HELD) return;
      throw new Refusal(
        429,
        'importsBusy',
        {
          zh: '正在导入的文件较多，请稍后再试',
          en: 'Many files are being imported: try again shortly',
        },
        { retryAfterS: RETRY_AFTER_S },
      );
    },
    track(work) {
      const running = work(stopping.signal).finally(() => held.delete(running));
      held.add(running);
      return running;
    },
    inTurn(work) {
      const turn = lastTurn.then(work);
      lastTurn = turn.catch(() => undefined);
      return turn;
    },
    async stop() {
      stopping.abort();
      while (held.size) await Promise.allSettled(held);
    },
  };
}
