import type { Core } from '../../kernel/app';
import type { Job } from '../../platform/background';
import { repeat } from '../../platform/background';
import type { RefusedConnection } from '../../protocols/port';
import { storeRefusals } from '../commands/maintenance/upkeep';

const FLUSH_MS = 500;
const PILES_PER_FLUSH = 200;

/** Keeps each pile's latest refused connection. Anyone can try, so memory and writes both have a bound. */
export function startRefusalLog({ commit, hints, log }: Core): Job & { add(refusal: RefusedConnection): void } {
  let waiting = new Map<number, RefusedConnection>();
  const job = repeat(log, 'noting refused connections', FLUSH_MS, async () => {
    const batch = [...waiting.values()];
    if (!batch.length) return;
    waiting = new Map();
    await commit((tx) => storeRefusals(tx, batch, Date.now()), { piles: () => batch.map(({ pileId }) => pileId) });
    hints.publish('pileUpkeep');
  });
  return {
    stop: job.stop,
    add(refusal) {
      if (waiting.size < PILES_PER_FLUSH) waiting.set(refusal.pileId, refusal);
    },
  };
}
