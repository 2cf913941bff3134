import { alarmListeners } from '../features/alarms/listeners';
import { commandListeners } from '../features/commands/listeners';
import { connectionListeners } from '../features/connections/listeners';
import { correctionListeners } from '../features/corrections/listeners';
import { importListeners } from '../features/imports/listeners';
import { menuListeners } from '../features/menus/listeners';
import { orderListeners } from '../features/orders/listeners';
import { ownerAppListeners } from '../features/owner-app/listeners';
import { pileListeners } from '../features/piles/listeners';
import { powerListeners } from '../features/power/listeners';
import { reportListeners } from '../features/reports/listeners';
import { serviceDeskListeners } from '../features/service-desk/listeners';
import { shareListeners } from '../features/shares/listeners';
import { statementListeners } from '../features/statements/listeners';
import { stockListeners } from '../features/stock/listeners';
import { supplyListeners } from '../features/supplies/listeners';
import { workOrderListeners } from '../features/work-orders/listeners';
import type { Listeners } from '../kernel/change';

/** In the features' order, which is the order in which they hear of an event. */
export const LISTENERS: Listeners[] = [
  menuListeners,
  pileListeners,
  commandListeners,
  shareListeners,
  orderListeners,
  powerListeners,
  alarmListeners,
  supplyListeners,
  connectionListeners,
  statementListeners,
  correctionListeners,
  stockListeners,
  workOrderListeners,
  serviceDeskListeners,
  ownerAppListeners,
  importListeners,
  reportListeners,
];
