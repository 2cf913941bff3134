import { MINUTE_MS } from '../../../calendar/business-time';
import { SYSTEM } from '../../kernel/actor';
import type { Core } from '../../kernel/app';
import type { Job } from '../../platform/background';
import { repeat, together } from '../../platform/background';
import { startBulkRunner } from './bulk/runner';
import type { CommandKinds } from './kind';
import { queueDueLifts } from './later-lifts';
import { reviewCards } from './maintenance/offline-cards';

const EXPIRY_CHECK_MS = 2000;
const LIFT_CHECK_MS = 500;

async function expireCommands({ db, change }: Core): Promise<void> {
  const overdue = db
    .selectFrom('commands')
    .select('id')
    .where('status', '=', 'queued')
    .where('expiresAtMs', '<=', Date.now());
  if (!(await overdue.limit(1).executeTakeFirst())) return;
  await change(SYSTEM, ({ tx }) =>
    tx.updateTable('commands').set({ status: 'expired' }).where('id', 'in', overdue).execute(),
  );
}

export function startCommandJobs(core: Core, kinds: CommandKinds): Job {
  return together(
    repeat(core.log, 'expiring commands', EXPIRY_CHECK_MS, () => expireCommands(core)),
    repeat(core.log, 'lifting limits', LIFT_CHECK_MS, () => queueDueLifts(core)),
    startBulkRunner(core, kinds),
    repeat(core.log, 'reviewing offline cards', MINUTE_MS, () => reviewCards(core)),
  );
}
