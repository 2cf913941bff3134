import type { ReactNode } from 'react';
import { listSharePayments } from '../../../contract/shares/shares';
import { SectionTabs } from '../../kit/display/SectionTabs';
import { useList } from '../../kit/list/use-list';
import { BalanceTable } from './balances';
import { AllDebts } from './DebtTable';
import { LedgerTable } from './LedgerTable';
import { PaymentTable } from './PaymentTable';
import { useText } from './text';

function AllPayments(): ReactNode {
  return <PaymentTable list={useList(listSharePayments)} />;
}

export default function PaymentListPage(): ReactNode {
  const t = useText();
  return (
    <SectionTabs
      sections={[
        { key: 'payments', label: t('payments'), content: <AllPayments /> },
        { key: 'balances', label: t('balances'), content: <BalanceTable /> },
        { key: 'debts', label: t('debts'), content: <AllDebts /> },
        { key: 'ledger', label: t('ledger'), content: <LedgerTable /> },
      ]}
    />
  );
}
