import { MINUTE_MS } from '../../../calendar/business-time';
import type { Actor } from '../../kernel/actor';
import type { Change, RunChange } from '../../kernel/change';
import type { Hints } from '../../kernel/hints';

export interface Pace {
  /** Commits one slice of work, which should end after about `forMs`. */
  slice<Result>(work: (change: Change, forMs: number) => Promise<Result>): Promise<Result>;
  stop(): void;
}

const SHORTEST_MS = 4;
const LONGEST_MS = 50;
/** With no pile heard from for this long, only people wait for a slice. */
const QUIET_MS = MINUTE_MS;

/**
 * A pile's message waits for at most one slice, and then for its own commit. So a slice works about as long as
 * a commit takes: that keeps the wait in proportion, and a slow disk from being asked to store one row at a time.
 */
export function paceOf(change: RunChange, actor: Actor, hints: Hints, importId: number): Pace {
  const chore = { chore: `import ${importId}`, isStep: true };
  let commitMs = SHORTEST_MS;
  // Until the message log has shown otherwise, piles are taken to be talking.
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
