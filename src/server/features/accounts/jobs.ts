import { DAY_MS, MINUTE_MS } from '../../../calendar/business-time';
import type { App } from '../../kernel/app';
import { type Job, repeat } from '../../platform/background';

/** Small enough that the piles' messages in the same batch do not wait long. */
const LOG_LINES_PER_ROUND = 5000;

/** Drops spent counts and codes, and log lines past their keeping. Returns whether more is waiting. */
export function tidyAccounts({ commit, settings }: App): Promise<boolean> {
  const nowMs = Date.now();
  return commit(async (tx) => {
    await tx.deleteFrom('attempts').where('untilMs', '<', nowMs).execute();
    await tx.deleteFrom('phoneCodes').where('expiresAtMs', '<', nowMs).execute();
    const old = tx
      .selectFrom('systemLog')
      .select('id')
      .where('atMs', '<', nowMs - settings.systemLogDays * DAY_MS)
      .limit(LOG_LINES_PER_ROUND);
    const { numDeletedRows } = await tx.deleteFrom('systemLog').where('id', 'in', old).executeTakeFirstOrThrow();
    return numDeletedRows >= LOG_LINES_PER_ROUND;
  });
}

export function startAccountTidying(app: App): Job {
  return repeat(app.log, 'tidying accounts', 10 * MINUTE_MS, async () =>
    (await tidyAccounts(app)) ? 1000 : undefined,
  );
}
