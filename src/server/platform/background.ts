import type { Logger } from 'pino';

/** Work that runs in the background until it is stopped. */
export interface Job {
  /** Resolves once the round in progress, if any, is over. */
  stop(): Promise<void>;
}

/** The least pause after a failed round, so that a store that is down does not fill the log. */
const RETRY_MS = 2000;

/** Runs `round` again and again, never two at once. A round may return the pause that should follow it. */
export function repeat(log: Logger, name: string, everyMs: number, round: () => Promise<unknown>): Job {
  let stopped = false;
  let running: Promise<void> | undefined;
  let timer = setTimeout(run, everyMs).unref();

  function run(): void {
    running = round()
      .catch((err) => {
        log.error({ err }, `${name} failed`);
        return Math.max(everyMs, RETRY_MS);
      })
      .then((pauseMs) => {
        if (!stopped) timer = setTimeout(run, typeof pauseMs === 'number' ? pauseMs : everyMs).unref();
      });
  }

  return {
    async stop() {
      stopped = true;
      clearTimeout(timer);
      await running;
    },
  };
}

export function together(...jobs: Job[]): Job {
  return {
    async stop() {
      await Promise.all(jobs.map((job) => job.stop()));
    },
  };
}
