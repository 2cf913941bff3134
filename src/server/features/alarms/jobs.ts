import { MINUTE_MS } from '../../../calendar/business-time';
import type { Core } from '../../kernel/app';
import { type Job, repeat, together } from '../../platform/background';
import { announceAlarms } from './announcer';
import { clearUnstuck, watchForSilence } from './silence';

export function startAlarmJobs(core: Core): Job {
  const startedMs = Date.now();
  return together(
    repeat(core.log, 'watching for silent piles', MINUTE_MS, () => watchForSilence(core, startedMs, Date.now())),
    repeat(core.log, 'clearing stuck charges', 2000, () => clearUnstuck(core)),
    repeat(core.log, 'announcing alarms', 500, () => announceAlarms(core)),
  );
}
