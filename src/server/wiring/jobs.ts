import { startAccountJobs } from '../features/accounts/jobs';
import { startAlarmJobs } from '../features/alarms/jobs';
import { startBackupJobs } from '../features/backups/jobs';
import { startCommandJobs } from '../features/commands/jobs';
import { startConnectionJobs } from '../features/connections/jobs';
import { startCorrectionJobs } from '../features/corrections/jobs';
import { startCampaignRunner } from '../features/firmware/runner';
import { startImportJobs } from '../features/imports/jobs';
import { startOrderJobs } from '../features/orders/jobs';
import { startOwnerAppJobs } from '../features/owner-app/jobs';
import { watchForIgnoredSchedules } from '../features/power/ignored-schedules';
import { startPowerJobs } from '../features/power/jobs';
import { startServerPlans } from '../features/power/server-plans';
import { startOnlineSampler } from '../features/reports/online-samples';
import { startSupplyJobs } from '../features/supplies/jobs';
import type { App } from '../kernel/app';
import type { Job } from '../platform/background';
import { together } from '../platform/background';
import type { Cluster } from '../platform/cluster/cluster';
import { COMMAND_KINDS } from './command-kinds';
import { startChannels } from './outbox';

/** The periodic work for the whole installation. One node does it. */
export function startJobs(app: App, cluster: Cluster): Job {
  return together(
    startAccountJobs(app),
    startBackupJobs(app),
    startCommandJobs(app, COMMAND_KINDS),
    startOrderJobs(app, app.settings.readingDays),
    startPowerJobs(app),
    startServerPlans(app),
    watchForIgnoredSchedules(app),
    startChannels(app),
    startAlarmJobs(app),
    startSupplyJobs(app),
    startConnectionJobs(app, cluster, app.settings),
    startCampaignRunner(app),
    startCorrectionJobs(app),
    startOwnerAppJobs(app),
    startImportJobs(app),
    startOnlineSampler(app),
  );
}
