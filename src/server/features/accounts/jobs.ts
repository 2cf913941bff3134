import { DAY_MS, MINUTE_MS } from '../../../calendar/business-time';
import type { App } from '../../kernel/app';
import { pruneAttempts } from '../../kernel/attempts';
import { pruneLog } from '../../kernel/audit';
import { type Job, repeat, together } from '../../platform/background';
import { NO_PILES } from '../../platform/db/group-commit';
import { disableStaleAccounts } from './policy/stale';
import { SESSION_LIFE_MS } from './tokens';

/** Small enough that the piles' messages in the same batch do not wait long. */
const LOG_LINES_PER_ROUND = 5000;

/**
 * Drops expired attempt counts, codes and tickets, and log lines older than SYSTEM_LOG_DAYS. Returns
 * whether more remain.
 */
export function tidyAccounts({ commit, settings }: App): Promise<boolean> {
  const nowMs = Date.now();
  return commit(async (tx) => {
    await pruneAttempts(tx, nowMs);
    await tx.deleteFrom('phoneCodes').where('expiresAtMs', '<', nowMs).execute();
    await tx.deleteFrom('signInTickets').where('expiresAtMs', '<', nowMs).execute();
    await tx
      .deleteFrom('endedTokens')
      .where('atMs', '<', nowMs - SESSION_LIFE_MS)
      .execute();
    const pruned = await pruneLog(tx, nowMs - settings.systemLogDays * DAY_MS, LOG_LINES_PER_ROUND);
    return pruned >= LOG_LINES_PER_ROUND;
  }, NO_PILES);
}

export function startAccountJobs(app: App): Job {
  return together(
    repeat(app.log, 'tidying accounts', 10 * MINUTE_MS, async () => ((await tidyAccounts(app)) ? 1000 : undefined)),
    repeat(app.log, 'disabling stale accounts', MINUTE_MS, () => disableStaleAccounts(app)),
  );
}
