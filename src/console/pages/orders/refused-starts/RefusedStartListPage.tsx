import type { ReactNode } from 'react';
import { listRefusedStarts } from '../../../../contract/orders/refused-starts';
import { useList } from '../../../kit/list/use-list';
import { RefusedStartTable } from './RefusedStartTable';

export default function RefusedStartListPage(): ReactNode {
  return <RefusedStartTable list={useList(listRefusedStarts)} />;
}
