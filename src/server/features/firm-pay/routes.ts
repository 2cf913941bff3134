import * as scores from '../../../contract/firm-pay/scorecards';
import * as api from '../../../contract/firm-pay/sheets';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { listScorecards } from './scorecards';
import { adjustSheet, freezeSheet, markSheetPaid, markSheetUnpaid, removeAdjustment, reopenSheet } from './settle';
import { listFirmSheets, listSheetLines } from './sheets';

export const firmPayRoutes: Route[] = [
  route(scores.listScorecards, ({ view, input }) => listScorecards(view, input)),
  route(api.listFirmSheets, ({ view, input }) => listFirmSheets(view, input)),
  route(api.listSheetLines, ({ view, input }) => listSheetLines(view, input)),
  route(api.removeAdjustment, ({ change, input }) => change((edit) => removeAdjustment(edit, input.id))),
  route(api.adjustSheet, ({ change, input }) => change((edit) => adjustSheet(edit, input))),
  route(api.freezeSheet, ({ change, input }) => change((edit) => freezeSheet(edit, input))),
  route(api.reopenSheet, ({ change, input }) => change((edit) => reopenSheet(edit, input))),
  route(api.markSheetPaid, ({ change, input }) => change((edit) => markSheetPaid(edit, input))),
  route(api.markSheetUnpaid, ({ change, input }) => change((edit) => markSheetUnpaid(edit, input))),
];
