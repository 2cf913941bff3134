import { MINUTE_MS } from '../../../calendar/business-time';
import type { App } from '../../kernel/app';
import { type Job, repeat, together } from '../../platform/background';
import { announceAlarms } from './announcer';
import { wakeSnoozedAlarms } from './handling';
import { incidentWatch } from './incidents/watch';
import { clearUnstuck, watchForSilence } from './silence';

export function startAlarmJobs(app: App): Job {
  const startedMs = Date.now();
  const lookForIncidents = incidentWatch(app, startedMs);
  return together(
    repeat(app.log, 'watching for silent piles', MINUTE_MS, () => watchForSilence(app, startedMs, Date.now())),
    repeat(app.log, 'clearing stuck charges', 2000, () => clearUnstuck(app)),
    repeat(app.log, 'waking snoozed alarms', 2000, () => wakeSnoozedAlarms(app)),
    repeat(app.log, 'announcing alarms', 500, async () => {
      // First, so that alarms which belong to an incident give no notices of their own.
      await lookForIncidents();
      await announceAlarms(app);
    }),
  );
}
