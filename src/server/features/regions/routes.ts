import * as api from '../../../contract/regions/areas';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { listProvinces } from './divisions';

export const regionRoutes: Route[] = [route(api.listAreas, listProvinces)];
