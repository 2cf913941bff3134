import { accountRoutes } from '../features/accounts/routes';
import { alarmRoutes } from '../features/alarms/routes';
import { backupRoutes } from '../features/backups/routes';
import { clientRoutes } from '../features/clients/routes';
import { commandRoutes } from '../features/commands/routes';
import { connectionRoutes } from '../features/connections/routes';
import { handoverRoutes } from '../features/corrections/handover-routes';
import { correctionRoutes } from '../features/corrections/routes';
import { fileRoutes } from '../features/files/routes';
import { firmPayRoutes } from '../features/firm-pay/routes';
import { firmRoutes } from '../features/firms/routes';
import { firmwareRoutes } from '../features/firmware/routes';
import type { ImportQueue } from '../features/imports/queue';
import { importRoutes } from '../features/imports/routes';
import { menuRoutes } from '../features/menus/routes';
import { orderRoutes } from '../features/orders/routes';
import { ownerAppRoutes } from '../features/owner-app/routes';
import { ownerRoutes } from '../features/owners/routes';
import { pileRoutes } from '../features/piles/routes';
import { powerRoutes } from '../features/power/routes';
import { regionRoutes } from '../features/regions/routes';
import { reportRoutes } from '../features/reports/routes';
import { serviceDeskRoutes } from '../features/service-desk/routes';
import { shareRoutes } from '../features/shares/routes';
import { showcaseRoutes } from '../features/showcase/routes';
import { statementRoutes } from '../features/statements/routes';
import { stockRoutes } from '../features/stock/routes';
import { supplyRoutes } from '../features/supplies/routes';
import { systemRoutes } from '../features/system/routes';
import { tariffRoutes } from '../features/tariffs/routes';
import { webhookRoutes } from '../features/webhooks/routes';
import { workOrderRoutes } from '../features/work-orders/routes';
import type { Route } from '../http/route';
import type { Settings } from '../platform/settings';
import { COMMAND_KINDS } from './command-kinds';

/** Every route that a server with these settings answers. */
export function apiRoutes({ showcase }: Settings, importQueue: ImportQueue): Route[] {
  return [
    ...systemRoutes,
    ...accountRoutes,
    ...menuRoutes,
    ...backupRoutes,
    ...fileRoutes,
    ...regionRoutes,
    ...clientRoutes,
    ...firmRoutes,
    ...tariffRoutes,
    ...ownerRoutes,
    ...pileRoutes,
    ...commandRoutes(COMMAND_KINDS),
    ...shareRoutes,
    ...orderRoutes,
    ...powerRoutes,
    ...webhookRoutes,
    ...alarmRoutes,
    ...supplyRoutes,
    ...connectionRoutes,
    ...firmwareRoutes,
    ...statementRoutes,
    ...correctionRoutes,
    ...handoverRoutes,
    ...stockRoutes,
    ...workOrderRoutes,
    ...firmPayRoutes,
    ...serviceDeskRoutes,
    ...ownerAppRoutes(COMMAND_KINDS),
    ...importRoutes(importQueue),
    ...reportRoutes,
    ...(showcase ? showcaseRoutes : []),
  ];
}
