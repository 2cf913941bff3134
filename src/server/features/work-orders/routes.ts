import * as steps from '../../../contract/work-orders/work-order-steps';
import * as api from '../../../contract/work-orders/work-orders';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { recordAcceptance, recordInstallation, recordSurvey } from './building';
import { getWorkOrder, revealSite } from './detail';
import { cancelWorkOrder, dispatchWorkOrder, pauseWorkOrder, resumeWorkOrder } from './dispatching';
import { renewKey } from './new-key';
import { editSite, openInstallation, openMove, openRepair, openRepairFromAlarm } from './opening';
import { addPhoto, removePhoto } from './photos';
import { listWorkers, listWorkOrders } from './queries';
import { recordRepair } from './repairing';
import { saveWorkRules, workRules } from './rules';
import { commentOnWorkOrder } from './store';

export const workOrderRoutes: Route[] = [
  route(api.listWorkOrders, ({ view, input }) => listWorkOrders(view, input)),
  route(api.getWorkOrder, ({ view, input }) => getWorkOrder(view, input.id)),
  route(api.listWorkers, ({ view, input }) => listWorkers(view, input)),
  route(api.revealSite, ({ change, input }) => change((edit) => revealSite(edit, input))),
  route(api.addPhoto, ({ change, upload }) => upload().then((photo) => change((edit) => addPhoto(edit, photo))), {
    message: { zh: '上传成功', en: 'Uploaded' },
  }),
  route(api.removePhoto, ({ change, input }) => change((edit) => removePhoto(edit, input))),
  route(api.getWorkRules, ({ view }) => workRules(view.db)),
  route(api.editWorkRules, ({ change, input }) => change((edit) => saveWorkRules(edit, input))),
  route(steps.openInstallation, ({ change, input }) => change((edit) => openInstallation(edit, input))),
  route(steps.openMove, ({ change, input }) => change((edit) => openMove(edit, input))),
  route(steps.openRepair, ({ change, input }) => change((edit) => openRepair(edit, input))),
  route(steps.openRepairFromAlarm, ({ change, input, view }) =>
    change((edit) => openRepairFromAlarm(edit, input.alarmId, view.language)),
  ),
  route(steps.editSite, ({ change, input }) => change((edit) => editSite(edit, input))),
  route(steps.dispatchWorkOrder, ({ change, input }) => change((edit) => dispatchWorkOrder(edit, input))),
  route(steps.pauseWorkOrder, ({ change, input }) => change((edit) => pauseWorkOrder(edit, input))),
  route(steps.resumeWorkOrder, ({ change, input }) => change((edit) => resumeWorkOrder(edit, input))),
  route(steps.cancelWorkOrder, ({ change, input }) => change((edit) => cancelWorkOrder(edit, input))),
  route(steps.recordSurvey, ({ change, input }) => change((edit) => recordSurvey(edit, input))),
  route(steps.recordInstallation, ({ change, input }) => change((edit) => recordInstallation(edit, input))),
  route(steps.renewKey, ({ change, input }) => change((edit) => renewKey(edit, input.id))),
  route(steps.recordAcceptance, ({ change, input }) => change((edit) => recordAcceptance(edit, input))),
  route(steps.recordRepair, ({ change, input }) => change((edit) => recordRepair(edit, input))),
  route(steps.commentOnWorkOrder, ({ change, input }) => change((edit) => commentOnWorkOrder(edit, input))),
];
