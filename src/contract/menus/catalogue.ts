import type { RouteEntry } from './route';
import { chargingRoutes } from './sections/charging';
import { homeRoutes } from './sections/home';
import { importRoutes } from './sections/imports';
import { operationsRoutes } from './sections/operations';
import { serviceRoutes } from './sections/service';
import { settingsRoutes } from './sections/settings';
import { showcaseRoutes } from './sections/showcase';

export const errorRoutes: RouteEntry[] = [
  {
    path: '/error',
    name: 'Error',
    component: 'Layout',
    meta: { title: '错误页', titleEn: 'Error pages', icon: 'error-warning-line' },
    children: [
      {
        path: '403',
        name: 'Error403',
        component: 'pages/errors/ForbiddenPage',
        meta: { title: '403', titleEn: '403', icon: 'forbid-line' },
      },
      {
        path: '404',
        name: 'Error404',
        component: 'pages/errors/NotFoundPage',
        meta: { title: '404', titleEn: '404', icon: 'question-line' },
      },
    ],
  },
];

/** The pages of the product itself, in menu order. */
export const productRoutes: RouteEntry[] = [
  ...homeRoutes,
  ...chargingRoutes,
  ...operationsRoutes,
  ...serviceRoutes,
  ...importRoutes,
  ...settingsRoutes,
];

/** Every page that the product ships, with the showcase below its own. */
export const routeCatalogue: RouteEntry[] = [...productRoutes, ...showcaseRoutes, ...errorRoutes];
