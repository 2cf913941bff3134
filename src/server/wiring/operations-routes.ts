import { alarmRoutes } from '../features/alarms/routes';
import { bulkRoutes } from '../features/commands/bulk/jobs';
import { scheduleRoutes } from '../features/power/queries';
import { savingRoutes } from '../features/power/savings';
import { webhookRoutes } from '../features/webhooks/routes';
import type { Route } from '../http/route';

export const operationsRoutes: Route[] = [
  ...alarmRoutes,
  ...bulkRoutes,
  ...savingRoutes,
  ...scheduleRoutes,
  ...webhookRoutes,
];
