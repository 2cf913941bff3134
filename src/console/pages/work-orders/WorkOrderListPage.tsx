import type { ReactNode } from 'react';
import { listWorkOrders } from '../../../contract/work-orders/work-orders';
import { KIND_NAMES } from '../../../contract/work-orders/work-words';
import { PageLink } from '../../kit/display/PageLink';
import { dateMinute, yuan } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useList } from '../../kit/list/use-list';
import { useFilters } from './filters';
import { pathOf, STAGE_LABELS } from './labels';
import { TimeLeft } from './TimeLeft';
import { Toolbar } from './Toolbar';
import { useText } from './text';

const STAGE_CHOICES = { open: { zh: '未结束', en: 'Open' }, ...STAGE_LABELS };

export default function WorkOrderListPage(): ReactNode {
  const t = useText();
  const list = useList(listWorkOrders);
  const [first] = list.rows;
  return (
    <DataTable
      title={t('workOrders')}
      list={list}
      toolbar={<Toolbar />}
      columns={[
        { field: 'id', title: t('number'), render: ({ id }) => <PageLink to={pathOf(id)}>#{id}</PageLink> },
        { field: 'kind', title: t('kind'), labels: KIND_NAMES },
        { field: 'stage', title: t('stage'), labels: STAGE_LABELS, filter: { labels: STAGE_CHOICES } },
        { key: 'timeLeft', title: t('timeLeft'), render: (order) => <TimeLeft order={order} /> },
        { field: 'deadlineAt', title: t('deadline'), format: dateMinute },
        { field: 'ownerName', title: t('owner'), width: 160 },
        { field: 'pileCode', title: t('pile') },
        { field: 'regionName', title: t('region') },
        { field: 'address', title: t('address'), hidden: true },
        { field: 'phone', title: t('phone'), hidden: true },
        { field: 'departmentName', title: t('installer') },
        { field: 'assigneeName', title: t('assignee') },
        { field: 'description', title: t('description'), width: 260, hidden: true },
        { field: 'quoteFen', title: t('quote'), format: yuan, hidden: true },
        { field: 'feeFen', title: t('fee'), format: yuan },
        { field: 'createdAt', title: t('createdAt'), format: dateMinute, hidden: true },
        { field: 'endedAt', title: t('endedAt'), format: dateMinute, hidden: true },
      ]}
      filters={[
        ...useFilters(),
        { name: 'ownerId', title: t('owner'), linked: first?.ownerName ?? '' },
        { name: 'pileId', title: t('pile'), linked: first?.pileCode ?? '' },
      ]}
      empty={t('empty')}
    />
  );
}
