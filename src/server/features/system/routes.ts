import * as healthApi from '../../../contract/system/health';
import * as logApi from '../../../contract/system/system-log';
import { Download } from '../../http/download';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { checkHealth } from './health';
import { listLog } from './log/queries';

const METRICS_FILE = { name: 'metrics.txt', type: 'text/plain; version=0.0.4; charset=utf-8' };

export const systemRoutes: Route[] = [
  route(healthApi.getHealth, ({ app }) => checkHealth(app)),
  route(healthApi.getMetrics, async ({ app }) => new Download({ ...METRICS_FILE, body: await app.metrics.report() })),
  route(logApi.listLog, ({ view, input }) => listLog(view, input)),
];
