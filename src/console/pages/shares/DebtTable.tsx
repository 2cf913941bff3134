import type { ReactNode } from 'react';
import { type Debt, listDebts } from '../../../contract/shares/ledger';
import { recordPayBack, recordPayments } from '../../../contract/shares/shares';
import { yuan } from '../../kit/format';
import { DataTable } from '../../kit/list/DataTable';
import { type List, useEmbeddedList } from '../../kit/list/use-list';
import { GROUND_LABELS, ROLE_LABELS } from './ledger-labels';
import { PayBackDialog, SettlementDialog } from './settling';
import { useText } from './text';

const OVERPAID_LABELS = {
  true: { zh: '需退回', en: 'To be given back' },
  false: { zh: '尚未支付', en: 'Not paid yet' },
};

function payBackDialog({ orderId, role, personId, personName, owesFen, isOwedFen }: Debt): ReactNode {
  return <PayBackDialog of={{ orderId, role, personId, shownFen: owesFen + isOwedFen }} name={personName} />;
}

function DebtTable({ list, unfiltered }: { list: List<typeof listDebts>; unfiltered?: boolean }): ReactNode {
  const t = useText();
  return (
    <DataTable
      title={t('debts')}
      list={list}
      columns={[
        { field: 'orderId', title: t('order'), filter: 'text', link: ({ orderId }) => ['order', orderId] },
        {
          field: 'personName',
          title: t('person'),
          filter: { name: 'name' },
          link: ({ personId }) => ['owner', personId],
        },
        { field: 'role', title: t('role'), labels: ROLE_LABELS, filter: 'select' },
        { field: 'ground', title: t('ground'), labels: GROUND_LABELS },
        { field: 'owesFen', title: t('owes'), format: yuan },
        { field: 'isOwedFen', title: t('isOwed'), format: yuan },
      ]}
      filters={[{ name: 'isOverpaid', title: t('standing'), labels: OVERPAID_LABELS }]}
      actions={[
        {
          label: t('pay'),
          need: recordPayments,
          when: ({ role, isOverpaid }) => role === 'guest' && !isOverpaid,
          dialog: ({ orderId, owesFen }) => <SettlementDialog kind="pay" ids={[orderId]} shownFen={owesFen} />,
        },
        { label: t('payBack'), need: recordPayBack, when: ({ isOverpaid }) => isOverpaid, dialog: payBackDialog },
      ]}
      unfiltered={unfiltered}
      empty={t('allSquare')}
    />
  );
}

export function AllDebts(): ReactNode {
  return <DebtTable list={useEmbeddedList(listDebts)} />;
}

/** What is open for one person, or has to go back on one order. When nothing is, nothing is shown. */
export function DebtsOf({ of }: { of: { personId: number } | { orderId: number; isOverpaid: true } }): ReactNode {
  const list = useEmbeddedList(listDebts, of);
  return list.total > 0 && <DebtTable list={list} unfiltered />;
}
