import type { ReactNode } from 'react';
import { listPiles } from '../../../contract/piles/piles';
import { useList } from '../../kit/list/use-list';
import { PileTable } from './PileTable';

export default function PileListPage(): ReactNode {
  return <PileTable list={useList(listPiles)} />;
}
