import { getHealth, getMetrics } from '../../../contract/system/health';
import { Download } from '../../http/download';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import { Refusal } from '../../kernel/refusal';
import { VERSION } from '../../platform/package-files';

const TROUBLES = {
  unreachable: { zh: '数据库不可用', en: 'The database cannot be reached' },
  unwritable: { zh: '数据库无法写入，磁盘可能已满', en: 'The database cannot be written to: its disk may be full' },
};

export const healthRoutes: Route[] = [
  handlerRoute(getHealth, async ({ health }) => {
    const state = await health();
    if (state !== 'well') throw new Refusal(503, 'storeDown', TROUBLES[state]);
    return { version: VERSION };
  }),

  handlerRoute(getMetrics, async ({ metrics }) => {
    const type = 'text/plain; version=0.0.4; charset=utf-8';
    return new Download({ name: 'metrics.txt', type, body: await metrics.report() });
  }),
];
