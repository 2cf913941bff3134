import { commandRoutes } from '../features/commands/routes';
import { orderRoutes } from '../features/orders/routes';
import { unmatchedStopRoutes } from '../features/orders/unmatched-stops';
import { cardRoutes } from '../features/owners/cards';
import { carRoutes } from '../features/owners/cars';
import { ownerRoutes } from '../features/owners/routes';
import { pileRoutes } from '../features/piles/routes';
import { regionRoutes } from '../features/regions/routes';
import { dashboardRoutes } from '../features/reports/dashboard';
import { overviewRoutes } from '../features/reports/overview';
import { searchRoutes } from '../features/reports/search';
import { tariffRoutes } from '../features/tariffs/routes';
import type { Route } from '../http/route';

export const chargingRoutes: Route[] = [
  ...regionRoutes,
  ...cardRoutes,
  ...carRoutes,
  ...commandRoutes,
  ...dashboardRoutes,
  ...orderRoutes,
  ...overviewRoutes,
  ...ownerRoutes,
  ...pileRoutes,
  ...searchRoutes,
  ...tariffRoutes,
  ...unmatchedStopRoutes,
];
