import type { ReactNode } from 'react';
import type { listSharePayments, PaymentKind } from '../../../contract/shares/shares';
import type { Labels } from '../../kit/display/StatusTag';
import { dateMinute, yuan } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import type { List } from '../../kit/list/use-list';
import { useText } from './text';

const KIND_LABELS: Labels<PaymentKind> = {
  payment: { zh: '邻居付款', en: 'Payment', tone: 'good' },
  payout: { zh: '结算给桩主', en: 'Payout', tone: 'busy' },
  refund: { zh: '退款', en: 'Refund', tone: 'bad' },
};

export function PaymentTable({ list }: { list: List<typeof listSharePayments> }): ReactNode {
  const t = useText();
  return (
    <DataTable
      title={t('payments')}
      list={list}
      columns={[
        { field: 'at', title: t('at'), format: dateMinute },
        { field: 'kind', title: t('kind'), labels: KIND_LABELS, filter: 'select' },
        { field: 'orderId', title: t('order'), filter: 'text', link: ({ orderId }) => ['order', orderId] },
        { field: 'guestFen', title: t('guestPart'), format: yuan },
        { field: 'ownerFen', title: t('ownerPart'), format: yuan },
        { field: 'platformFen', title: t('platformPart'), format: yuan },
        { field: 'note', title: t('note'), width: 260 },
        { field: 'by', title: t('by') },
      ]}
      unfiltered={list.embedded}
      empty={t('noPayments')}
    />
  );
}
