import { MINUTE_MS } from '../../calendar/business-time';
import type { Job } from '../platform/background';
import { repeat } from '../platform/background';
import type { Db } from '../platform/db/database';
import type { Core } from './app';

const BUSY_MS = 50;

/**
 * Deletes old rows in small rounds. `round` returns whether it found any, and then the next follows soon.
 * If other work depends on those rows, `findPiles` says whose turn it is, and `round` must keep to these piles.
 */
export function startPruning(
  { db, commit, log }: Core,
  name: string,
  round: (tx: Db, pileIds: number[]) => Promise<boolean>,
  findPiles?: (db: Db) => Promise<number[]>,
): Job {
  return repeat(log, `pruning ${name}`, MINUTE_MS, async () => {
    const pileIds = (await findPiles?.(db)) ?? [];
    return (await commit((tx) => round(tx, pileIds), { chore: 'pruning', piles: () => pileIds })) ? BUSY_MS : MINUTE_MS;
  });
}
