import { listAreas, type Province } from '../../../contract/regions/areas';
import type { Route } from '../../http/route';
import { handlerRoute } from '../../http/route';
import { provinceTree } from './divisions';

let tree: Province[] | undefined;

export const areaRoutes: Route[] = [
  handlerRoute(listAreas, () => {
    tree ??= provinceTree();
    return { list: tree, total: tree.length };
  }),
];
