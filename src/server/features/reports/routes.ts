import * as dashboard from '../../../contract/reports/dashboard';
import * as overview from '../../../contract/reports/overview';
import * as timeline from '../../../contract/reports/pile-timeline';
import * as suggestions from '../../../contract/reports/search';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { getDashboard } from './dashboard';
import { getOverview } from './overview';
import { getPileTimeline } from './pile-timeline';
import { search } from './search';

export const reportRoutes: Route[] = [
  route(dashboard.getDashboard, ({ view, input }) => getDashboard(view, input)),
  route(overview.getOverview, ({ view }) => getOverview(view)),
  route(suggestions.search, ({ view, input }) => search(view, input.keyword)),
  route(timeline.getPileTimeline, ({ view, input }) => getPileTimeline(view, input.id)),
];
