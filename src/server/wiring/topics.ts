import { accountTopics } from '../features/accounts/tables';
import { alarmTopics } from '../features/alarms/tables';
import { backupTopics } from '../features/backups/tables';
import { clientTopics } from '../features/clients/tables';
import { commandTopics } from '../features/commands/tables';
import { connectionTopics } from '../features/connections/tables';
import { correctionTopics } from '../features/corrections/tables';
import { fileTopics } from '../features/files/tables';
import { firmPayTopics } from '../features/firm-pay/tables';
import { firmTopics } from '../features/firms/tables';
import { firmwareTopics } from '../features/firmware/tables';
import { importTopics } from '../features/imports/tables';
import { menuTopics } from '../features/menus/tables';
import { orderTopics } from '../features/orders/tables';
import { ownerAppTopics } from '../features/owner-app/tables';
import { ownerTopics } from '../features/owners/tables';
import { pileTopics } from '../features/piles/tables';
import { powerTopics } from '../features/power/tables';
import { reportTopics } from '../features/reports/tables';
import { serviceDeskTopics } from '../features/service-desk/tables';
import { shareTopics } from '../features/shares/tables';
import { showcaseTopics } from '../features/showcase/tables';
import { statementTopics } from '../features/statements/tables';
import { stockTopics } from '../features/stock/tables';
import { supplyTopics } from '../features/supplies/tables';
import { tariffTopics } from '../features/tariffs/tables';
import { webhookTopics } from '../features/webhooks/tables';
import { workOrderTopics } from '../features/work-orders/tables';

/** The webhooks' deliveries are the only messages of the outbox that a screen lists. */
export const OUTBOX_TOPIC = 'webhookDelivery';

/** The topic of every feature's tables. */
export const TOPICS: Record<string, string | null> = {
  outbox: OUTBOX_TOPIC,
  ...fileTopics,
  ...accountTopics,
  ...menuTopics,
  ...backupTopics,
  ...clientTopics,
  ...firmTopics,
  ...tariffTopics,
  ...ownerTopics,
  ...pileTopics,
  ...commandTopics,
  ...shareTopics,
  ...orderTopics,
  ...powerTopics,
  ...webhookTopics,
  ...alarmTopics,
  ...supplyTopics,
  ...connectionTopics,
  ...firmwareTopics,
  ...statementTopics,
  ...correctionTopics,
  ...stockTopics,
  ...workOrderTopics,
  ...firmPayTopics,
  ...serviceDeskTopics,
  ...ownerAppTopics,
  ...importTopics,
  ...reportTopics,
  ...showcaseTopics,
};
