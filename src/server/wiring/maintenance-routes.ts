import { upkeepRoutes } from '../features/commands/maintenance/queries';
import { unknownPileRoutes } from '../features/connections/unknown-piles/routes';
import type { Route } from '../http/route';

export const maintenanceRoutes: Route[] = [...upkeepRoutes, ...unknownPileRoutes];
