import { MINUTE_MS } from '../../../calendar/business-time';
import type { Actor } from '../../kernel/actor';
import type { App } from '../../kernel/app';
import type { Change } from '../../kernel/change';

/** Sizes the slices in which an import stores its rows, so that piles never wait long behind one. */
export interface Pacer {
  /** Commits one slice of work, which should end after about `forMs`. */
  slice<Result>(work: (change: Change, forMs: number) => Promise<Result>): Promise<Result>;
  stop(): void;
}

const SHORTEST_MS = 4;
const LONGEST_MS = 50;
/** When no pile has sent a message for this long, slices take their longest, since they delay no pile. */
const QUIET_MS = MINUTE_MS;

/**
 * A pile's message waits for at most one slice, and then for its own commit. So a slice works for about as long as
 * a commit takes. That keeps the pile's wait in proportion, and a slow disk still gets many rows per commit.
 */
export function startPacer({ change, hints }: Pick<App, 'change' | 'hints'>, actor: Actor, importId: number): Pacer {
  const chore = { chore: `import ${importId}`, isStep: true };
  let commitMs = SHORTEST_MS;
  // Assume at first that piles are sending messages: no hint has had time to say so yet.
  let busyUntilMs = performance.now() + 2000;
  const stop = hints.subscribe((topic) => {
    if (topic === 'pileMessage') busyUntilMs = performance.now() + QUIET_MS;
  });

  return {
    stop,
    async slice(work) {
      const isBusy = performance.now() < busyUntilMs;
      const forMs = isBusy ? Math.min(LONGEST_MS, Math.max(SHORTEST_MS, commitMs)) : LONGEST_MS;
      let workedUntilMs = 0;
      const result = await change(
        actor,
        async (edit) => {
          const done = await work(edit, forMs);
          workedUntilMs = performance.now();
          return done;
        },
        chore,
      );
      commitMs += (performance.now() - workedUntilMs - commitMs) / 10;
      return result;
    },
  };
}
