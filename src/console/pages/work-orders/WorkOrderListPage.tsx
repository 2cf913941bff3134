import type { ReactNode } from 'react';
import { cancelMany } from '../../../contract/work-orders/dispatching';
import { installerOf, listWorkOrders, type WorkOrder } from '../../../contract/work-orders/work-orders';
import { REPAIRED_WITHIN_DAYS } from '../../../contract/work-orders/work-steps';
import { KIND_NAMES } from '../../../contract/work-orders/work-words';
import { PageLink } from '../../kit/display/PageLink';
import type { Labels } from '../../kit/display/StatusTag';
import { BLANK, dateMinute, inDays, inHours, yuan } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useClientColumn } from '../../kit/list/party-columns';
import { useList } from '../../kit/list/use-list';
import { useClients } from '../../kit/pickers/parties';
import { useSession } from '../../kit/session';
import { CancelManyDialog } from './dispatch-dialogs';
import { useFilters } from './filters';
import { pathOf, STAGE_LABELS } from './labels';
import { TimeLeft } from './TimeLeft';
import { Toolbar } from './Toolbar';
import { useText } from './text';

const STAGE_CHOICES = { open: { zh: '未结束', en: 'Open' }, ...STAGE_LABELS };

const OUTCOME_LABELS: Labels = {
  onTime: { zh: '按时提交', en: 'On time' },
  late: { zh: '超期提交', en: 'Late' },
  firstPass: { zh: '一次通过', en: 'Passed first time' },
  returned: { zh: '被退回过', en: 'Returned' },
  repaired: { zh: `${REPAIRED_WITHIN_DAYS} 天内维修`, en: `Repaired in ${REPAIRED_WITHIN_DAYS} days` },
};
const PAYMENT_LABELS: Labels = {
  due: { zh: '待收款', en: 'To collect' },
  overpaid: { zh: '待退款', en: 'To give back' },
};

export default function WorkOrderListPage(): ReactNode {
  const t = useText();
  const list = useList(listWorkOrders);
  const [first] = list.rows;
  const hasClients = !!useClients()?.length;
  const isClient = useSession(({ clientId }) => clientId !== null);
  return (
    <DataTable
      title={t('workOrders')}
      list={list}
      toolbar={<Toolbar filters={list.filters} selected={list.selected} />}
      columns={[
        { field: 'id', title: t('number'), render: ({ id }) => <PageLink to={pathOf(id)}>#{id}</PageLink> },
        ...(hasClients ? [{ field: 'orderCode' as const, title: t('orderCode') }] : []),
        ...useClientColumn<WorkOrder>(),
        { field: 'kind', title: t('kind'), labels: KIND_NAMES },
        { field: 'stage', title: t('stage'), labels: STAGE_LABELS, filter: { labels: STAGE_CHOICES } },
        { key: 'timeLeft', title: t('timeLeft'), render: (order) => <TimeLeft order={order} /> },
        { field: 'deadlineAt', title: t('deadline'), format: dateMinute, hidden: hasClients },
        { field: 'ownerName', title: t('owner'), width: 160 },
        { field: 'pileCode', title: t('pile') },
        { field: 'regionName', title: t('region') },
        { field: 'address', title: t('address'), hidden: true },
        { field: 'phone', title: t('phone'), hidden: true },
        {
          key: 'departmentName',
          title: t('installer'),
          render: (order) => installerOf(order) ?? BLANK,
          exported: installerOf,
        },
        { field: 'assigneeName', title: t('assignee') },
        { field: 'description', title: t('description'), width: 260, hidden: true },
        { field: 'quoteFen', title: t('quote'), format: yuan, hidden: true },
        { field: 'feeFen', title: t('fee'), format: yuan },
        { field: 'paidFen', title: t('paid'), format: yuan, hidden: !list.filters.payment },
        { field: 'vin', title: t('vin'), hidden: true },
        { field: 'appointmentAt', title: t('appointment'), format: dateMinute, hidden: true },
        { field: 'contactMs', title: t('contactTook'), format: inHours, hidden: list.sortBy !== 'contactMs' },
        { field: 'workMs', title: t('workTook'), format: inDays, hidden: list.sortBy !== 'workMs' },
        { field: 'returns', title: t('returns'), hidden: true },
        { field: 'createdAt', title: t('createdAt'), format: dateMinute, hidden: true },
        { field: 'endedAt', title: t('endedAt'), format: dateMinute, hidden: true },
      ]}
      filters={[
        ...useFilters(),
        { name: 'outcome', title: t('outcome'), labels: OUTCOME_LABELS },
        { name: 'payment', title: t('payment'), labels: PAYMENT_LABELS },
        { name: 'endedFrom', untilName: 'endedTo', title: t('endedOn') },
        { name: 'ownerId', title: t('owner'), linked: first?.ownerName ?? '' },
        { name: 'pileId', title: t('pile'), linked: first?.pileCode ?? '' },
      ]}
      selectable={!isClient}
      bulkActions={[
        {
          label: t('cancelMany'),
          need: cancelMany,
          danger: true,
          dialog: (orders) => <CancelManyDialog orders={orders} />,
        },
      ]}
      empty={t('empty')}
    />
  );
}
