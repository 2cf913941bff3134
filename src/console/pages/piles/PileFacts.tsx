import type { ReactNode } from 'react';
import type { Pile } from '../../../contract/piles/piles';
import { PROTOCOL_LABELS } from '../../kit/charging/labels';
import { Facts } from '../../kit/display/Facts';
import { RecordLink } from '../../kit/display/RecordLink';
import { RelativeTime } from '../../kit/display/RelativeTime';
import { useDepartmentName } from '../../kit/pickers/DepartmentPicker';
import { useClientName } from '../../kit/pickers/parties';
import { Masked } from '../../kit/privacy/Masked';
import { useSay } from '../../kit/text';
import { useSupplyFact } from '../supplies/use-supply-fact';
import { useText } from './text';

export function PileFacts({ pile }: { pile: Pile }): ReactNode {
  const t = useText();
  const say = useSay();
  const department = useDepartmentName()(pile.departmentId);
  const client = useClientName()(pile.clientId);
  const supply = useSupplyFact(pile.id);
  const owner = (
    <RecordLink to="owner" id={pile.ownerId}>
      {pile.ownerName}
    </RecordLink>
  );
  const tariff = (
    <RecordLink to="tariff" id={pile.tariffId}>
      {pile.tariffName}
    </RecordLink>
  );
  const address = (
    <Masked by="revealAddress" record={pile}>
      {pile.address}
    </Masked>
  );
  const lastSeen = pile.lastSeenAt ? <RelativeTime at={pile.lastSeenAt} /> : t('neverSeen');
  return (
    <Facts
      items={[
        [t('owner'), owner],
        [t('tariff'), tariff],
        [t('ratedKw'), pile.ratedKw],
        [t('protocol'), say(PROTOCOL_LABELS[pile.protocol])],
        [t('lastSeenAt'), lastSeen],
        [t('region'), pile.regionName],
        [t('address'), address],
        department !== undefined && [t('department'), department],
        client !== undefined && [t('client'), client],
        supply,
        [t('plugAndCharge'), t(pile.plugAndCharge ? 'on' : 'off')],
        [t('installedOn'), pile.installedOn],
        pile.iccid !== null && ['ICCID', pile.iccid],
        pile.simExpiresOn !== null && [t('simExpiresOn'), pile.simExpiresOn],
        pile.meterExpiresOn !== null && [t('meterExpiresOn'), pile.meterExpiresOn],
      ]}
    />
  );
}
