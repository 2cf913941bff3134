import { historyRoutes } from '../features/imports/history-routes';
import { uploadRoutes } from '../features/imports/upload-routes';
import { privacyRoutes } from '../features/owners/reveal';
import type { Route } from '../http/route';

export const importRoutes: Route[] = [...uploadRoutes, ...historyRoutes, ...privacyRoutes];
