import { listAreas, type Province } from '../../../contract/regions/areas';
import { type Route, route } from '../../http/route';
import { provinceTree } from './divisions';

let tree: Province[] | undefined;

export const areaRoutes: Route[] = [
  route(listAreas, () => {
    tree ??= provinceTree();
    return { list: tree, total: tree.length };
  }),
];
