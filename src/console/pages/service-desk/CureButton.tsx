import { Button } from 'antd';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { getIncident } from '../../../contract/alarms/incidents';
import { sendCommand } from '../../../contract/commands/commands';
import { getUpkeep } from '../../../contract/commands/maintenance';
import type { MaintenanceAction } from '../../../contract/commands/maintenance-requests';
import type { Card } from '../../../contract/owners/cards';
import { editCard, listCards } from '../../../contract/owners/cards';
import { editPile, getPile, type Pile } from '../../../contract/piles/piles';
import type { Cure, Diagnosis } from '../../../contract/service-desk/diagnosis';
import { editShare, listShares, type Share } from '../../../contract/shares/shares';
import { openRepair, openRepairFromAlarm } from '../../../contract/work-orders/work-order-steps';
import { getWorkOrder } from '../../../contract/work-orders/work-orders';
import { useApi } from '../../kit/api/hooks';
import type { Need } from '../../kit/Can';
import { useCan } from '../../kit/Can';
import { CardDialog } from '../../kit/charging/CardDialog';
import { ConfirmDialog } from '../../kit/dialog/ConfirmDialog';
import { MaintenanceDialog } from '../commands/maintenance/MaintenanceDialog';
import { CommandDialog } from '../commands/pile/commands';
import { AccessDialog } from '../connections/access/AccessDialog';
import { ShareDialog } from '../shares/ShareDialog';
import { RepairDialog } from '../work-orders/opening-dialogs';
import { useText } from './text';

const NEEDS: Record<Cure, Need> = {
  showAccess: getPile,
  openIncident: getIncident,
  openRepair,
  showRepair: getWorkOrder,
  unlockPile: sendCommand,
  putInService: sendCommand,
  restart: sendCommand,
  chargeNow: sendCommand,
  start: sendCommand,
  addCard: editCard,
  unblockCard: editCard,
  extendCard: editCard,
  share: editShare,
  allowPlugAndCharge: editPile,
};

interface CureProps {
  pile: Pile;
  diagnosis: Diagnosis;
  /** Of the card that holds the place, since the button goes once the finding is mended. */
  show(dialog: ReactNode): void;
}

/** What a cure is about, besides the pile. */
interface Subjects {
  card: Card | undefined;
  share: Share | undefined;
  powerPercent: number | undefined;
}

function useSubjects(pile: Pile, { cure, tag }: Diagnosis): Subjects {
  const can = useCan();
  const cards = useApi(listCards, { tag: tag ?? '' }, { enabled: tag !== null && can(listCards) }).data?.list;
  const card = cards?.find((each) => each.tag === tag);
  const shares = useApi(listShares, { pileId: pile.id }, { enabled: cure === 'share' && can(listShares) }).data?.list;
  return {
    card,
    share: shares?.find(({ guestId, endedAt }) => guestId === card?.ownerId && !endedAt),
    powerPercent: useApi(getUpkeep, { pileId: pile.id }, { enabled: cure === 'unlockPile' }).data?.powerPercent,
  };
}

/** The dialog that shows what a cure will do, and does it. Nothing while its subject is not known. */
function dialogFor(
  pile: Pile,
  { cure, tag, connector, alarmId }: Diagnosis,
  { card, share, powerPercent }: Subjects,
): ReactNode {
  const t = useText.now;
  const { id, code, version, protocol, ratedKw } = pile;
  const maintain = (action: MaintenanceAction, initial?: object): ReactNode => (
    <MaintenanceDialog pile={{ ...pile, connectors: [] }} action={action} initial={initial} />
  );
  switch (cure) {
    case 'showAccess':
      return <AccessDialog pileId={id} />;
    case 'openRepair':
      return alarmId ? (
        <ConfirmDialog title={t(cure)} endpoint={openRepairFromAlarm} input={{ alarmId }}>
          {t('askRepair', { code })}
        </ConfirmDialog>
      ) : (
        <RepairDialog pileCode={code} />
      );
    case 'unlockPile':
      return powerPercent && maintain('setWorkLimits', { locked: false, powerPercent });
    case 'putInService':
      return maintain('setAvailability');
    case 'restart':
      return maintain('reset');
    case 'start':
      return <CommandDialog pile={pile} action="start" connectors={connector ? [connector] : []} />;
    case 'chargeNow':
      return (
        <ConfirmDialog
          title={t(cure)}
          endpoint={sendCommand}
          input={{ code, action: cure, connector: connector ?? undefined }}
        >
          {t('askChargeNow', { code })}
        </ConfirmDialog>
      );
    case 'allowPlugAndCharge':
      return (
        <ConfirmDialog
          title={t(cure)}
          endpoint={editPile}
          input={{ id, version, code, protocol, ratedKw, plugAndCharge: true }}
        >
          {t('askPlug', { code })}
        </ConfirmDialog>
      );
    case 'addCard':
      return pile.ownerId && <CardDialog ownerId={pile.ownerId} tag={tag} />;
    case 'extendCard':
      return card && <CardDialog ownerId={card.ownerId} card={card} />;
    case 'unblockCard':
      return (
        card && (
          <ConfirmDialog
            title={t(cure)}
            endpoint={editCard}
            input={{ id: card.id, version: card.version, tag: card.tag, ownerId: card.ownerId, blocked: false }}
          >
            {t('askUnblock', { owner: card.ownerName, tag })}
          </ConfirmDialog>
        )
      );
    case 'share':
      return card && <ShareDialog pileCode={code} share={share} guest={card} />;
    default:
      return null;
  }
}

/** The button that mends what was found, for those who may press it. */
export function CureButton({ pile, diagnosis, show }: CureProps): ReactNode {
  const t = useText();
  const can = useCan();
  const navigate = useNavigate();
  const dialog = dialogFor(pile, diagnosis, useSubjects(pile, diagnosis));
  const { cure, incidentId, workOrderId } = diagnosis;
  const page = workOrderId ? `/service/workOrders/${workOrderId}` : incidentId && `/operations/incidents/${incidentId}`;
  if (!cure || !can(NEEDS[cure]) || !(dialog || page)) return null;
  return (
    <Button type="primary" onClick={() => (page ? navigate(page) : show(dialog))}>
      {t(cure, { id: workOrderId })}
    </Button>
  );
}
