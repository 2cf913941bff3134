import type { Route } from '../../http/route';
import { descriptionRoutes } from './descriptions';
import { goodsRoutes } from './goods';
import { sampleRoutes } from './samples';
import { workflowRoutes } from './workflows';

export const showcaseRoutes: Route[] = [...sampleRoutes, ...descriptionRoutes, ...goodsRoutes, ...workflowRoutes];
