import { expiryRoute } from '../features/accounts/sign-in/expiry';
import { showcaseRoutes } from '../features/showcase/routes';
import { healthRoutes } from '../features/system/routes';
import type { Route } from '../http/route';
import type { Settings } from '../platform/settings';
import { accountRoutes } from './account-routes';
import { chargingRoutes } from './charging-routes';
import { importRoutes } from './import-routes';
import { lifeCycleRoutes } from './life-cycle-routes';
import { maintenanceRoutes } from './maintenance-routes';
import { operationsRoutes } from './operations-routes';

/** Every route that a server with these settings answers. */
export function apiRoutes({ showcase }: Settings): Route[] {
  return [
    ...healthRoutes,
    ...accountRoutes,
    ...chargingRoutes,
    ...operationsRoutes,
    ...importRoutes,
    ...maintenanceRoutes,
    ...lifeCycleRoutes,
    ...(showcase ? [expiryRoute, ...showcaseRoutes] : []),
  ];
}
