import type { RouteEntry } from '../route';
import { ADMIN_ONLY } from '../showcase-guards';
import { componentRoutes } from './showcase-components';
import { page, section } from './showcase-entries';
import { otherRoutes } from './showcase-other';

export const showcaseRoutes: RouteEntry[] = [
  section('/vab', ['组件', 'Components'], { icon: 'apps-line' }, componentRoutes),
  section('/other', ['其他', 'Other'], { icon: 'archive-line' }, otherRoutes),
  section('/mall', ['物料', 'Materials'], { icon: 'store-2-line', levelHidden: true, guard: ADMIN_ONLY }, [
    page('goods', 'cards/GoodsPage', ['物料市场', 'Material market'], { icon: 'shopping-cart-line', badge: 'Hot' }),
  ]),
];
