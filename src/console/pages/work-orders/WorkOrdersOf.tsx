import type { ReactNode } from 'react';
import { installerOf, listWorkOrders } from '../../../contract/work-orders/work-orders';
import { KIND_NAMES } from '../../../contract/work-orders/work-words';
import { PageLink } from '../../kit/display/PageLink';
import { BLANK, dateMinute } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useEmbeddedList } from '../../kit/list/use-list';
import { pathOf, STAGE_LABELS } from './labels';
import { TimeLeft } from './TimeLeft';
import { useText } from './text';

export function WorkOrdersOf({ ownerId }: { ownerId: number }): ReactNode {
  const t = useText();
  return (
    <DataTable
      title={t('workOrders')}
      list={useEmbeddedList(listWorkOrders, { ownerId })}
      columns={[
        { field: 'id', title: t('number'), render: ({ id }) => <PageLink to={pathOf(id)}>#{id}</PageLink> },
        { field: 'orderCode', title: t('orderCode') },
        { field: 'kind', title: t('kind'), labels: KIND_NAMES },
        { field: 'stage', title: t('stage'), labels: STAGE_LABELS },
        { key: 'timeLeft', title: t('timeLeft'), render: (order) => <TimeLeft order={order} /> },
        { field: 'appointmentAt', title: t('appointment'), format: dateMinute },
        {
          key: 'installer',
          title: t('installer'),
          render: (order) => installerOf(order) ?? BLANK,
          exported: installerOf,
        },
        { field: 'createdAt', title: t('createdAt'), format: dateMinute },
      ]}
      empty={t('noneOfOwner')}
    />
  );
}
