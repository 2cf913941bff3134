import * as api from '../../../contract/power/schedules';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { getPileSchedule, listSchedules } from './queries';
import { getOrderSaving, listSavings } from './savings';

export const powerRoutes: Route[] = [
  route(api.listSavings, ({ view, input }) => listSavings(view, input)),
  route(api.getOrderSaving, ({ view, input }) => getOrderSaving(view, input.id)),
  route(api.listSchedules, ({ view, input }) => listSchedules(view, input)),
  route(api.getPileSchedule, ({ view, input }) => getPileSchedule(view, input.id)),
];
