import { pileLifeRoutes } from '../features/piles/life-routes';
import { shareRoutes } from '../features/shares/routes';
import { statementRoutes } from '../features/statements/routes';
import { workOrderRoutes } from '../features/work-orders/routes';
import { stepRoutes } from '../features/work-orders/step-routes';
import type { Route } from '../http/route';

export const lifeCycleRoutes: Route[] = [
  ...workOrderRoutes,
  ...stepRoutes,
  ...pileLifeRoutes,
  ...shareRoutes,
  ...statementRoutes,
];
