import type { ReactNode } from 'react';
import { listLedgerLines } from '../../../contract/shares/ledger';
import { dateMinute, yuan } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { useEmbeddedList } from '../../kit/list/use-list';
import { CAUSE_LABELS, PARTY_LABELS } from './ledger-labels';
import { useText } from './text';

export function LedgerTable(): ReactNode {
  const t = useText();
  return (
    <DataTable
      title={t('ledger')}
      list={useEmbeddedList(listLedgerLines)}
      summary={t('ledgerHelp')}
      columns={[
        { field: 'at', title: t('at'), format: dateMinute, filter: { name: 'from', untilName: 'to' } },
        { field: 'orderId', title: t('order'), filter: 'text', link: ({ orderId }) => ['order', orderId] },
        { field: 'cause', title: t('kind'), labels: CAUSE_LABELS, filter: 'select' },
        { field: 'party', title: t('party'), labels: PARTY_LABELS, filter: 'select' },
        {
          field: 'personName',
          title: t('person'),
          filter: { name: 'name' },
          link: ({ personId }) => ['owner', personId],
        },
        { field: 'debitFen', title: t('debit'), format: yuan },
        { field: 'creditFen', title: t('credit'), format: yuan },
      ]}
      empty={t('noGuestOrders')}
    />
  );
}
