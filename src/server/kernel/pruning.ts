import { MINUTE_MS } from '../../calendar/business-time';
import type { Job } from '../platform/background';
import { repeat } from '../platform/background';
import type { Db } from '../platform/db/database';
import type { Core } from './app';

const BUSY_MS = 50;

/** Deletes old rows in small rounds. `round` returns whether it found any, and then the next follows soon. */
export function startPruning({ commit, log }: Core, name: string, round: (tx: Db) => Promise<boolean>): Job {
  return repeat(log, `pruning ${name}`, MINUTE_MS, async () =>
    (await commit(round, { chore: 'pruning' })) ? BUSY_MS : MINUTE_MS,
  );
}
