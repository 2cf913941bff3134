import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../calendar/business-time';
import type { Core } from '../../kernel/app';
import type { Job } from '../../platform/background';
import { repeat, together } from '../../platform/background';
import type { Db } from '../../platform/db/database';
import { NO_PILES } from '../../platform/db/group-commit';
import { watchEndedOrders } from '../orders/ended-orders';
import { DECLINED_FOR_MS } from './guests';
import { OWNER_SESSION_IDLE_MS } from './sessions';
import { isOfAppUser, missedPlanWatch, tellOfEndedCharge, tellOfFaults, tellOfLatePlans } from './watchers';

const NOTICES_KEPT_MS = 90 * DAY_MS;

async function dropExpired(tx: Db): Promise<void> {
  const nowMs = Date.now();
  for (const table of ['ownerCodes', 'ownerPasses', 'shareInvites'] as const)
    await tx.deleteFrom(table).where('expiresAtMs', '<', nowMs).execute();
  await tx
    .deleteFrom('ownerSessions')
    .where('usedAtMs', '<', nowMs - OWNER_SESSION_IDLE_MS)
    .execute();
  await tx
    .deleteFrom('ownerNotices')
    .where('atMs', '<', nowMs - NOTICES_KEPT_MS)
    .execute();
  await tx
    .deleteFrom('shareRequests')
    .where('status', '=', 'declined')
    .where('atMs', '<', nowMs - DECLINED_FOR_MS)
    .execute();
}

export function startOwnerAppJobs(core: Core): Job {
  const { log, commit } = core;
  return together(
    watchEndedOrders(core, 'telling owners of their charges', isOfAppUser, (order) => tellOfEndedCharge(core, order)),
    repeat(log, 'telling owners of faults', 30_000, () => tellOfFaults(core)),
    repeat(log, 'telling owners of late plans', MINUTE_MS, () => tellOfLatePlans(core)),
    repeat(log, 'telling owners of missed plans', 5 * MINUTE_MS, missedPlanWatch(core)),
    repeat(log, "dropping what has expired in the owners' app", HOUR_MS, () => commit(dropExpired, NO_PILES)),
  );
}
