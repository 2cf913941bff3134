import type { Core } from '../../kernel/app';
import { startPruning } from '../../kernel/pruning';
import type { Job } from '../../platform/background';
import { together } from '../../platform/background';
import { startPricer } from './pricing/pricer';
import { pruneReadings } from './retention';

export function startOrderJobs(core: Core, readingDays: number): Job {
  return together(
    startPricer(core),
    startPruning(core, 'readings', (tx) => pruneReadings(tx, readingDays, Date.now())),
  );
}
