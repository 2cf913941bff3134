import type { ReactNode } from 'react';
import { sendCommand } from '../../../../contract/commands/commands';
import { listSchedules, type Schedule } from '../../../../contract/power/schedules';
import { BLANK, dateMinute } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useList } from '../../../kit/list/use-list';
import { BulkDialog } from '../../commands/bulk/BulkDialog';
import { RemoveDialog, ScheduleDialog } from './actions';
import { useText } from './text';
import { SCHEDULE_STATUS_LABELS, useScheduleWords } from './wording';

export default function ScheduleListPage(): ReactNode {
  const t = useText();
  const words = useScheduleWords();
  const planOf = ({ plan, windows }: Schedule): string => words.plan(plan, windows);
  return (
    <DataTable
      title={t('schedules')}
      list={useList(listSchedules)}
      columns={[
        { field: 'pileCode', title: t('pile'), filter: 'text', link: ({ id }) => ['pile', id] },
        {
          field: 'ownerName',
          title: t('owner'),
          filter: 'text',
          width: 160,
          link: ({ ownerId }) => ['owner', ownerId],
        },
        { key: 'plan', title: t('plan'), width: 244, render: planOf, exported: planOf },
        { field: 'status', title: t('status'), labels: SCHEDULE_STATUS_LABELS, filter: 'select' },
        {
          key: 'detail',
          title: t('detail'),
          width: 216,
          render: (row) => words.whyPending(row) ?? BLANK,
          exported: (row) => words.whyPending(row) ?? null,
        },
        { field: 'updatedBy', title: t('updatedBy'), hidden: true },
        { field: 'updatedAt', title: t('updatedAt'), format: dateMinute },
      ]}
      actions={[
        { label: t('edit'), need: sendCommand, dialog: (row) => <ScheduleDialog code={row.pileCode} schedule={row} /> },
        { label: t('remove'), need: sendCommand, danger: true, dialog: (row) => <RemoveDialog code={row.pileCode} /> },
      ]}
      bulkActions={[
        {
          label: t('remove'),
          need: sendCommand,
          danger: true,
          dialog: (rows) => (
            <BulkDialog action="clearSchedule" target={{ ids: rows.map(({ id }) => id) }} count={rows.length} />
          ),
        },
      ]}
      empty={t('noSchedules')}
    />
  );
}
