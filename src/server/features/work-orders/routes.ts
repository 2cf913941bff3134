import * as applications from '../../../contract/work-orders/applications';
import * as bulk from '../../../contract/work-orders/dispatching';
import * as money from '../../../contract/work-orders/payments';
import * as steps from '../../../contract/work-orders/work-order-steps';
import * as api from '../../../contract/work-orders/work-orders';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { sendApplication } from './applications';
import { recordInstallation, recordSurvey } from './building';
import { reachSite, recordContact } from './contact';
import { getWorkOrder, revealSite } from './detail';
import { cancelWorkOrder, dispatchWorkOrder, pauseWorkOrder, resumeWorkOrder, setDeadline } from './dispatching';
import { cancelMany, dispatchMany, proposeDispatch } from './many';
import { bindPile } from './mounting';
import { renewKey } from './new-key';
import { editSite, openInstallation, openMove, openRepair, openRepairFromAlarm } from './opening';
import { recordCustomerPayment, recordCustomerRefund, setFee } from './payments';
import { addPhoto, removePhoto } from './photos';
import { listWorkers, listWorkOrders } from './queries';
import { recordRepair } from './repairing';
import { recordAcceptance, returnWork } from './review';
import { saveWorkRules, workRules } from './rules';
import { listSupplyChoices } from './shared-supply';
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
  route(steps.listSupplyChoices, ({ view, input }) => listSupplyChoices(view, input)),
  route(steps.recordSurvey, ({ change, input }) => change((edit) => recordSurvey(edit, input))),
  route(steps.recordInstallation, ({ change, input }) => change((edit) => recordInstallation(edit, input))),
  route(steps.renewKey, ({ change, input }) => change((edit) => renewKey(edit, input.id))),
  route(steps.recordAcceptance, ({ change, input }) => change((edit) => recordAcceptance(edit, input))),
  route(steps.recordRepair, ({ change, input }) => change((edit) => recordRepair(edit, input))),
  route(steps.commentOnWorkOrder, ({ change, input }) => change((edit) => commentOnWorkOrder(edit, input))),
  route(applications.sendApplication, ({ change, input, view }) =>
    change((edit) => sendApplication(edit, input, view.language)),
  ),
  route(bulk.proposeDispatch, ({ view, input }) => proposeDispatch(view, input)),
  route(bulk.dispatchMany, ({ change, input }) => change((edit) => dispatchMany(edit, input))),
  route(bulk.cancelMany, ({ change, input }) => change((edit) => cancelMany(edit, input))),
  route(bulk.setDeadline, ({ change, input }) => change((edit) => setDeadline(edit, input))),
  route(steps.recordContact, ({ change, input }) => change((edit) => recordContact(edit, input))),
  route(api.reachSite, ({ change, input }) => change((edit) => reachSite(edit, input))),
  route(steps.bindPile, ({ change, input }) => change((edit) => bindPile(edit, input))),
  route(steps.returnWork, ({ change, input }) => change((edit) => returnWork(edit, input))),
  route(money.recordCustomerPayment, ({ change, input }) => change((edit) => recordCustomerPayment(edit, input))),
  route(money.recordCustomerRefund, ({ change, input }) => change((edit) => recordCustomerRefund(edit, input))),
  route(money.setFee, ({ change, input }) => change((edit) => setFee(edit, input))),
];
