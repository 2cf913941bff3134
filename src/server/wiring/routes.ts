import { accountRoutes } from '../features/accounts/routes';
import { fileRoutes } from '../features/files/routes';
import type { ImportQueue } from '../features/imports/queue';
import { importRoutes } from '../features/imports/routes';
import { menuRoutes } from '../features/menus/routes';
import { privacyRoutes } from '../features/owners/reveal';
import { showcaseRoutes } from '../features/showcase/routes';
import { systemRoutes } from '../features/system/routes';
import type { Route } from '../http/route';
import type { Settings } from '../platform/settings';
import { chargingRoutes } from './charging-routes';
import { lifeCycleRoutes } from './life-cycle-routes';
import { maintenanceRoutes } from './maintenance-routes';
import { operationsRoutes } from './operations-routes';

/** Every route that a server with these settings answers. */
export function apiRoutes({ showcase }: Settings, importQueue: ImportQueue): Route[] {
  return [
    ...systemRoutes,
    ...accountRoutes,
    ...menuRoutes,
    ...fileRoutes,
    ...chargingRoutes,
    ...operationsRoutes,
    ...importRoutes(importQueue),
    ...privacyRoutes,
    ...maintenanceRoutes,
    ...lifeCycleRoutes,
    ...(showcase ? showcaseRoutes : []),
  ];
}
