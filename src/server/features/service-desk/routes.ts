import * as calls from '../../../contract/service-desk/calls';
import * as diagnosis from '../../../contract/service-desk/diagnosis';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { deleteCalls, finishFollowUp, listCalls, saveCall } from './calls';
import { getDiagnosis } from './diagnosis';

export const serviceDeskRoutes: Route[] = [
  route(diagnosis.getDiagnosis, ({ view, input }) => getDiagnosis(view, input.pileId)),
  route(calls.listCalls, ({ view, input }) => listCalls(view, input)),
  route(calls.editCall, ({ change, input }) => change((edit) => saveCall(edit, input))),
  route(calls.finishFollowUp, ({ change, input }) => change((edit) => finishFollowUp(edit, input))),
  route(calls.deleteCalls, ({ change, input }) => change((edit) => deleteCalls(edit, input.ids))),
];
