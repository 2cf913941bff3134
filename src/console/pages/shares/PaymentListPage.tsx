import type { ReactNode } from 'react';
import { listSharePayments } from '../../../contract/shares/shares';
import { useList } from '../../kit/list/use-list';
import { PaymentTable } from './PaymentTable';

export default function PaymentListPage(): ReactNode {
  return <PaymentTable list={useList(listSharePayments)} />;
}
