import type { ReactNode } from 'react';
import { listCalls } from '../../../contract/service-desk/calls';
import { useList } from '../../kit/list/use-list';
import { CallTable } from './calls';

export default function CallListPage(): ReactNode {
  return <CallTable list={useList(listCalls)} />;
}
