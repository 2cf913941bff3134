import * as dashboard from '../../../contract/reports/dashboard';
import * as health from '../../../contract/reports/fleet-health';
import * as overview from '../../../contract/reports/overview';
import * as timeline from '../../../contract/reports/pile-timeline';
import * as views from '../../../contract/reports/saved-views';
import * as suggestions from '../../../contract/reports/search';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { getDashboard } from './dashboard';
import { getFleetHealth } from './fleet-health';
import { getOverview } from './overview';
import { getPileTimeline } from './pile-timeline';
import { deleteSavedViews, listSavedViews, saveView } from './saved-views';
import { search } from './search';

export const reportRoutes: Route[] = [
  route(dashboard.getDashboard, ({ view, input }) => getDashboard(view, input)),
  route(overview.getOverview, ({ view }) => getOverview(view)),
  route(suggestions.search, ({ view, input }) => search(view, input.keyword)),
  route(timeline.getPileTimeline, ({ view, input }) => getPileTimeline(view, input.id)),
  route(health.getFleetHealth, ({ view }) => getFleetHealth(view)),
  route(views.listSavedViews, ({ view, input }) => listSavedViews(view, input.list)),
  route(views.saveView, ({ change, input }) => change((edit) => saveView(edit, input))),
  route(views.deleteSavedViews, ({ change, input }) => change((edit) => deleteSavedViews(edit, input.ids))),
];
