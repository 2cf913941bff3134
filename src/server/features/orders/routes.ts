import * as api from '../../../contract/orders/orders';
import * as refused from '../../../contract/orders/refused-starts';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { endOrder, settleOrder } from './decisions';
import { getOrder } from './detail';
import { listOrders } from './list';
import { listRefusedStarts } from './refused-starts';
import { dismissUnmatchedStop, listUnmatchedStops } from './unmatched-stops';

export const orderRoutes: Route[] = [
  route(api.listOrders, ({ view, input }) => listOrders(view, input)),
  route(api.getOrder, ({ view, input }) => getOrder(view, input.id)),
  route(api.endOrder, ({ change, input }) => change((edit) => endOrder(edit, input))),
  route(api.settleOrder, ({ change, input }) => change((edit) => settleOrder(edit, input))),
  route(api.listUnmatchedStops, ({ view, input }) => listUnmatchedStops(view, input)),
  route(api.dismissUnmatchedStop, ({ change, input }) => change((edit) => dismissUnmatchedStop(edit, input.id))),
  route(refused.listRefusedStarts, ({ view, input }) => listRefusedStarts(view, input)),
];
