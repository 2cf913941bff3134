import { startAlarms } from '../features/alarms/jobs';
import { startBulkRunner } from '../features/commands/bulk/runner';
import { expireCommands } from '../features/commands/delivery';
import { startCardKeeper } from '../features/commands/maintenance/offline-cards';
import type { ChargingDeps } from '../features/connections/deps';
import { startPricer } from '../features/orders/pricing/pricer';
import { type Retention, startPruning } from '../features/orders/retention';
import { startScheduleKeeper } from '../features/power/keeper';
import { type Job, repeat, together } from '../platform/background';

const EXPIRY_CHECK_MS = 2000;

/** The periodic work for the whole fleet. One node does it. */
export function startChargingJobs(deps: ChargingDeps, retention: Retention, wake: (pileId: number) => void): Job {
  return together(
    startPricer(deps),
    repeat(deps.log, 'expiring commands', EXPIRY_CHECK_MS, () => expireCommands(deps)),
    startBulkRunner(deps, wake),
    startScheduleKeeper(deps, wake),
    startCardKeeper(deps, wake),
    startAlarms(deps),
    startPruning(deps, retention),
  );
}
