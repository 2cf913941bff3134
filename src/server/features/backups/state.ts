import { addDays, dayOf, HOUR_MS, instantAt } from '../../../calendar/business-time';
import type * as api from '../../../contract/backups/backups';
import { type Backup, type BackupPlan, OVERDUE_HOURS } from '../../../contract/backups/backups';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { Page } from '../../kernel/lists';
import { isoOf, paginate } from '../../kernel/lists';
import type { View } from '../../kernel/view';
import type { Db, Row } from '../../platform/db/database';
import type { Settings } from '../../platform/settings';
import { latestRequest, planOf } from './plan';

const RETRY_MS = HOUR_MS;

export interface BackupState {
  plan: BackupPlan & { version: number };
  lastGood: Row<'backups'> | undefined;
  lastProblem: string | null;
  /** Who has asked for a backup since the last try began. */
  requestedBy: string | null;
  /** When the schedule next calls for one, which is in the past while it is being made. */
  nextAtMs: number | null;
  isDue: boolean;
  isOverdue: boolean;
}

/** The first scheduled time after an instant. */
function slotAfter(atMs: number, hour: number, zone: string): number {
  const slotOn = (days: number): number => instantAt(addDays(dayOf(atMs, zone), days), hour * 60, zone);
  return slotOn(0) > atMs ? slotOn(0) : slotOn(1);
}

/** A time that was missed while the server was down is made up for, and a failed try is repeated each hour. */
export async function backupState(db: Db, zone: string): Promise<BackupState> {
  const [plan, request, nowMs] = [await planOf(db), await latestRequest.read(db), Date.now()];
  const newestFirst = db.selectFrom('backups').selectAll().orderBy('id', 'desc').limit(1);
  const last = await newestFirst.executeTakeFirst();
  const lastGood = await newestFirst.where('problem', 'is', null).executeTakeFirst();

  const scheduledMs = lastGood ? slotAfter(lastGood.startedAtMs, plan.hour, zone) : plan.sinceMs;
  const nextAtMs = plan.enabled ? Math.max(scheduledMs, last?.problem ? last.endedAtMs + RETRY_MS : 0) : null;
  const requestedBy = request && request.atMs > (last?.startedAtMs ?? 0) ? request.by : null;
  return {
    plan,
    lastGood,
    lastProblem: last?.problem ?? null,
    requestedBy,
    nextAtMs,
    isDue: requestedBy !== null || (nextAtMs !== null && nextAtMs <= nowMs),
    isOverdue: plan.enabled && nowMs - Math.max(lastGood?.startedAtMs ?? 0, plan.sinceMs) > OVERDUE_HOURS * HOUR_MS,
  };
}

function showBackup(row: Row<'backups'>): Backup {
  return {
    ...row,
    status: row.problem !== null ? 'failed' : row.deletedAtMs === null ? 'good' : 'deleted',
    startedAt: isoOf(row.startedAtMs),
    endedAt: isoOf(row.endedAtMs),
    isEncrypted: !!row.isEncrypted,
  };
}

export async function getBackupPlan(
  { db, zone }: View,
  { backupDir }: Settings,
): Promise<OutputOf<typeof api.getBackupPlan>> {
  const { plan, lastGood, lastProblem, nextAtMs, isDue, isOverdue } = await backupState(db, zone);
  return {
    ...plan,
    folder: backupDir,
    lastGood: lastGood ? showBackup(lastGood) : null,
    lastProblem,
    isUnderWay: isDue,
    isOverdue,
    nextAt: isDue ? null : isoOf(nextAtMs),
  };
}

export function listBackups({ db }: View, input: Given<typeof api.listBackups>): Promise<Page<Backup>> {
  return paginate(db.selectFrom('backups').selectAll(), input, { newestFirst: ['id'], show: showBackup });
}
