import type { ReactNode } from 'react';
import { listGuestOrders } from '../../../contract/shares/shares';
import { StatusTag } from '../../kit/display/StatusTag';
import { dateMinute, day, kwh, yuan } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useList } from '../../kit/list/use-list';
import { useSay } from '../../kit/text';
import { STATE_LABELS, stateLabelOf, useSettling } from './settling';
import { useText } from './text';

export default function GuestOrderListPage(): ReactNode {
  const t = useText();
  const say = useSay();
  const list = useList(listGuestOrders);
  const [first] = list.rows;
  const totals = first && list.query.data?.totals;
  return (
    <DataTable
      title={t('guestOrders')}
      list={list}
      summary={
        totals &&
        t('totals', {
          amount: yuan(totals.amountFen),
          owner: yuan(totals.ownerFen),
          platform: yuan(totals.platformFen),
        })
      }
      columns={[
        { field: 'id', title: t('order'), link: ({ id }) => ['order', id] },
        { field: 'pileCode', title: t('pile'), filter: 'text', link: ({ pileId }) => ['pile', pileId] },
        {
          field: 'ownerName',
          title: t('owner'),
          width: 140,
          filter: { name: 'name', title: t('eitherName') },
          link: ({ ownerId }) => ['owner', ownerId],
        },
        { field: 'guestName', title: t('guest'), width: 140, link: ({ guestId }) => ['owner', guestId] },
        {
          field: 'state',
          title: t('status'),
          labels: STATE_LABELS,
          filter: 'select',
          render: (order) => <StatusTag label={stateLabelOf(order)} />,
          exported: (order) => say(stateLabelOf(order)),
        },
        {
          field: 'startedAt',
          title: t('startDay'),
          format: day,
          exported: ({ startedAt }) => dateMinute(startedAt),
          filter: { name: 'from', untilName: 'to', title: t('startDay') },
        },
        { field: 'energyWh', title: t('energy'), format: kwh, hidden: true },
        { field: 'amountFen', title: t('amount'), format: yuan },
        { field: 'ownerFen', title: t('ownerFen'), format: yuan },
        { field: 'platformFen', title: t('platformFen'), format: yuan, hidden: true },
        { field: 'paidFen', title: t('paid'), format: yuan, hidden: true },
        { field: 'paidOutFen', title: t('paidOut'), format: yuan, hidden: true },
      ]}
      filters={[{ name: 'shareId', title: t('share'), linked: first ? `${first.pileCode} · ${first.guestName}` : '' }]}
      {...useSettling()}
      empty={t('noGuestOrders')}
    />
  );
}
