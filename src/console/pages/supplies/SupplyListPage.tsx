import type { ReactNode } from 'react';
import { listSupplies } from '../../../contract/supplies/supplies';
import { useList } from '../../kit/list/use-list';
import { SupplyTable } from './SupplyTable';
import { useText } from './text';

export default function SupplyListPage(): ReactNode {
  return <SupplyTable title={useText()('supplies')} list={useList(listSupplies)} />;
}
