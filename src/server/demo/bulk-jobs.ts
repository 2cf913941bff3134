import { EVERY_DAY } from '../../calendar/windows';
import type * as api from '../../contract/commands/bulk';
import { canDo } from '../../contract/commands/commands';
import type { Given } from '../../contract/kernel/endpoint';
import { startBulkJob } from '../features/commands/bulk/edit';
import type { Change } from '../kernel/change';
import type { DemoPile } from './catch-up';
import { actingAs } from './staff';

/** Jobs that set schedules and ask for logs. The piles receive their commands once they connect. */
export async function addBulkJobs(change: Change, piles: DemoPile[]): Promise<void> {
  const start = (
    name: 'admin' | 'editor',
    chosen: DemoPile[],
    command: Given<typeof api.startBulkJob>['command'],
  ): Promise<unknown> =>
    startBulkJob(actingAs(change, name), { piles: { ids: chosen.map(({ row }) => row.id) }, command });

  const schedulable = piles.filter(({ row }) => canDo(row, 'setSchedule'));
  // These cars already wait for the night, so their past charges fit a schedule.
  const onTimer = schedulable.filter(({ household }) => household.habit === 'timer' && !household.trouble);
  const offline = schedulable.filter(({ household }) => household.trouble?.kind === 'offline');
  const windows = [
    { weekdays: EVERY_DAY, from: '23:00', to: '07:00' },
    { weekdays: [6, 7], from: '10:00', to: '17:00' },
  ];
  await start('editor', onTimer.slice(0, 3), { action: 'setSchedule', plan: { kind: 'weekly', windows } });
  await start('editor', [...onTimer.slice(3, 21), ...offline.slice(0, 2)], {
    action: 'setSchedule',
    plan: { kind: 'valley' },
  });

  const withLogs = piles.filter(({ row, household }) => canDo(row, 'getDiagnostics') && !household.trouble);
  // A simulated pile only reports an upload, and never calls this address.
  await start('admin', withLogs.slice(0, 5), { action: 'getDiagnostics', url: 'https://logs.example.com/piles/' });
}
