import { MINUTE_MS } from '../../../calendar/business-time';
import { type Job, repeat, together } from '../../platform/background';
import type { ChargingDeps } from '../connections/deps';
import { announceAlarms } from './announcer';
import { clearUnstuck, watchForSilence } from './silence';

export function startAlarms(deps: ChargingDeps): Job {
  const startedMs = Date.now();
  return together(
    repeat(deps.log, 'watching for silent piles', MINUTE_MS, () => watchForSilence(deps, startedMs, Date.now())),
    repeat(deps.log, 'clearing stuck charges', 2000, () => clearUnstuck(deps)),
    repeat(deps.log, 'announcing alarms', 500, () => announceAlarms(deps)),
  );
}
