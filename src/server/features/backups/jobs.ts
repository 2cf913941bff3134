import { once } from 'node:events';
import { rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { SqlBool } from 'kysely';
import { sql } from 'kysely';
import { DAY_MS, MINUTE_MS, wallClockAt } from '../../../calendar/business-time';
import { OVERDUE_HOURS } from '../../../contract/backups/backups';
import type { Text } from '../../../contract/kernel/text';
import { SYSTEM } from '../../kernel/actor';
import type { App } from '../../kernel/app';
import { countAttempt } from '../../kernel/attempts';
import type { Change } from '../../kernel/change';
import type { Job } from '../../platform/background';
import { repeat, together } from '../../platform/background';
import { bit } from '../../platform/db/columns';
import { NO_PILES } from '../../platform/db/group-commit';
import type { Settings } from '../../platform/settings';
import { startThread } from '../../platform/threads';
import { notifyAll } from '../accounts/notices/notify';
import type { BackupState } from './state';
import { backupState } from './state';

const CHECK_MS = 2000;
const TRIES_LISTED = 1000;

/** Resolves to the file's size. */
async function writeBackup(
  settings: Settings,
  file: string,
  recipient: string | null,
  signal?: AbortSignal,
): Promise<number> {
  const thread = startThread('backup-thread', { workerData: { settings, file, recipient } });
  await once(thread, 'exit', { signal }).finally(() => thread.terminate());
  return (await stat(file)).size;
}

/** Deletes only files that this store made in today's folder: a restored copy must not touch the original's. */
async function deleteOldBackups({ db, change, settings }: App, keep: number): Promise<void> {
  const kept = db.selectFrom('backups').selectAll().where('problem', 'is', null).where('deletedAtMs', 'is', null);
  const old = (await kept.orderBy('id', 'desc').execute())
    .filter(({ file }) => dirname(file) === settings.backupDir)
    .slice(keep);
  for (const { id, file } of old) {
    await rm(file, { force: true });
    await change(
      SYSTEM,
      ({ tx, atMs }) => tx.updateTable('backups').set({ deletedAtMs: atMs }).where('id', '=', id).execute(),
      NO_PILES,
    );
  }
}

/** Tells those who look after security, at most once a day for each kind of trouble. */
async function raise({ tx }: Change, trouble: string, text: Text): Promise<void> {
  if (await countAttempt(tx, [{ key: `backup-${trouble}`, most: 1, periodMs: DAY_MS }])) return;
  await notifyAll(
    tx,
    { access: 'manage:security', departmentId: null },
    { text, link: '/setting/security?tab=backups' },
  );
}

async function makeBackup(app: App, { plan, requestedBy }: BackupState, signal?: AbortSignal): Promise<void> {
  const { settings, zone, log } = app;
  const startedAtMs = Date.now();
  const stamp = wallClockAt(startedAtMs, zone).replace(/[:.]/g, '');
  const file = join(settings.backupDir, `homepile-${stamp}.db${plan.recipient ? '.age' : ''}`);
  const outcome = await writeBackup(settings, file, plan.recipient, signal).then(
    (bytes) => ({ bytes, problem: null }),
    (error: Error) => ({ bytes: null, problem: error.message }),
  );
  // The server is stopping. The backup is still due when it comes back.
  if (signal?.aborted) return;
  if (outcome.problem) log.error({ reason: outcome.problem }, 'a backup failed');
  const origin = { action: '/backup/make', ip: '', status: outcome.problem ? 500 : 200 };
  await app.change({ ...SYSTEM, origin }, async (change) => {
    const { tx, atMs: endedAtMs } = change;
    change.audit({ subject: basename(file), detail: { reason: outcome.problem ?? undefined } });
    const row = { ...outcome, startedAtMs, endedAtMs, requestedBy, file, isEncrypted: bit(!!plan.recipient) };
    const { id } = await tx.insertInto('backups').values(row).returning('id').executeTakeFirstOrThrow();
    await tx
      .deleteFrom('backups')
      .where('id', '<=', id - TRIES_LISTED)
      .where(sql<SqlBool>`(problem is not null or "deletedAtMs" is not null)`)
      .execute();
    if (outcome.problem) await raise(change, 'failed', { zh: '备份失败，请查看原因', en: 'A backup failed. See why' });
  });
  if (!outcome.problem) await deleteOldBackups(app, plan.keep);
}

async function backUpIfDue(app: App, signal?: AbortSignal): Promise<void> {
  const state = await backupState(app.db, app.zone);
  if (state.isDue) await makeBackup(app, state, signal);
}

export async function raiseIfOverdue({ db, zone, change }: App): Promise<void> {
  if (!(await backupState(db, zone)).isOverdue) return;
  const text = {
    zh: `已超过 ${OVERDUE_HOURS} 小时没有成功的备份`,
    en: `There has been no good backup for over ${OVERDUE_HOURS} hours`,
  };
  await change(SYSTEM, (edit) => raise(edit, 'overdue', text));
}

export function startBackupJobs(app: App): Job {
  const stopping = new AbortController();
  // Apart, so that a backup that hangs on its disk is noticed too.
  const jobs = together(
    repeat(app.log, 'backing up', CHECK_MS, () => backUpIfDue(app, stopping.signal)),
    repeat(app.log, 'watching backups', 10 * MINUTE_MS, () => raiseIfOverdue(app)),
  );
  return {
    stop() {
      stopping.abort();
      return jobs.stop();
    },
  };
}
