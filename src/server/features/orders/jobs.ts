import type { Core } from '../../kernel/app';
import { startPruning } from '../../kernel/pruning';
import type { Job } from '../../platform/background';
import { together } from '../../platform/background';
import { isPostgres } from '../../platform/db/postgres';
import { startFolding } from './fold-counters';
import { startPricer } from './pricing/pricer';
import { pilesToPrune, pruneReadings } from './retention';

export function startOrderJobs(core: Core, readingDays: number): Job {
  return together(
    startPricer(core),
    startPruning(
      core,
      'readings',
      (tx, pileIds) => pruneReadings(tx, readingDays, Date.now(), pileIds),
      (db) => pilesToPrune(db, readingDays, Date.now()),
    ),
    ...(isPostgres(core.db) ? [startFolding(core)] : []),
  );
}
