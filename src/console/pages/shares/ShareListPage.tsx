import type { ReactNode } from 'react';
import { listShares } from '../../../contract/shares/shares';
import { useList } from '../../kit/list/use-list';
import { ShareTable } from './ShareTable';

export default function ShareListPage(): ReactNode {
  return <ShareTable list={useList(listShares)} />;
}
