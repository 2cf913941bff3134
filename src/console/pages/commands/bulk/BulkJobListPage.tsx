import type { ReactNode } from 'react';
import { listBulkJobs } from '../../../../contract/commands/bulk';
import { COMMAND_ACTION_LABELS } from '../../../kit/charging/labels';
import { PageLink } from '../../../kit/display/PageLink';
import { count, dateMinute } from '../../../kit/format';
import { DataTable } from '../../../kit/list/DataTable';
import { useList } from '../../../kit/list/use-list';
import { JobProgress } from './JobProgress';
import { useText } from './text';

export default function BulkJobListPage(): ReactNode {
  const t = useText();
  return (
    <DataTable
      title={t('jobs')}
      list={useList(listBulkJobs)}
      columns={[
        {
          field: 'id',
          title: t('job'),
          render: ({ id }) => <PageLink to={`/operations/bulkJobs/${id}`}>#{id}</PageLink>,
        },
        { field: 'action', title: t('action'), labels: COMMAND_ACTION_LABELS, filter: 'select' },
        { field: 'parameters', title: t('parameters'), width: 180 },
        { key: 'progress', title: t('progress'), render: (job) => <JobProgress job={job} />, exported: false },
        ...(['accepted', 'failed', 'skipped', 'pending'] as const).map((field) => ({
          field,
          title: t(field),
          format: count,
        })),
        { field: 'createdBy', title: t('by') },
        { field: 'createdAt', title: t('at'), format: dateMinute },
      ]}
      empty={t('noJobs')}
    />
  );
}
