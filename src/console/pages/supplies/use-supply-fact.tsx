import type { ReactNode } from 'react';
import { listSupplies } from '../../../contract/supplies/supplies';
import { useApi } from '../../kit/api/hooks';
import { useCan } from '../../kit/Can';
import { RecordLink } from '../../kit/display/RecordLink';
import { useText } from './text';

/** For a pile's page: the supply that it is on, if any. */
export function useSupplyFact(pileId: number): [label: string, value: ReactNode] | false {
  const t = useText();
  const supply = useApi(listSupplies, { pileId }, { enabled: useCan()(listSupplies) }).data?.list[0];
  if (!supply) return false;
  const link = (
    <RecordLink to="supply" id={supply.id}>
      {supply.name}
    </RecordLink>
  );
  return [t('sharedSupply'), link];
}
