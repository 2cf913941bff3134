import type { ReactNode } from 'react';
import { listOrders } from '../../../contract/orders/orders';
import { useList } from '../../kit/list/use-list';
import { OrderTable } from './OrderTable';
import { useText } from './text';

export default function OrderListPage(): ReactNode {
  return <OrderTable title={useText()('orders')} list={useList(listOrders)} />;
}
