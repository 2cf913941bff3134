import { passes } from '../../../contract/kernel/access';
import { NOT_EDITOR } from '../../../contract/menus/showcase-guards';
import * as goodsApi from '../../../contract/showcase/goods';
import * as sampleApi from '../../../contract/showcase/samples';
import * as expiryApi from '../../../contract/showcase/token-expiry';
import * as workflowApi from '../../../contract/showcase/workflows';
import { tokenOf } from '../../http/authenticate';
import type { Route, RouteOptions } from '../../http/route';
import { route } from '../../http/route';
import { forbidden } from '../../kernel/refusal';
import { listDescriptions } from './descriptions';
import { listGoods } from './goods';
import { deleteSamples, getSample, listSamples, saveSample } from './samples';
import { seedShowcase } from './seed';
import { refuseAgedToken } from './token-expiry';
import { deleteWorkflows, listWorkflows, saveWorkflow } from './workflows';

const SAVED: RouteOptions = { message: { zh: '模拟保存成功', en: 'Sample saved' } };
const DELETED: RouteOptions = { message: { zh: '模拟删除成功', en: 'Sample deleted' } };

/** Gives a route the same guard as the menu gives the table pages. */
function closedToEditors(open: Route): Route {
  return {
    ...open,
    async handle(call) {
      if (!passes(call.actor, NOT_EDITOR)) throw forbidden();
      return open.handle(call);
    },
  };
}

/** For a route that reads or writes the sample rows. */
function seeded(bare: Route): Route {
  return { ...bare, handle: (call) => seedShowcase(call.app).then(() => bare.handle(call)) };
}

const sampleRoutes: Route[] = [
  route(sampleApi.listSamples, ({ view, input }) => listSamples(view, input)),
  route(sampleApi.getSample, ({ view, input }) => getSample(view, input.id)),
  route(sampleApi.editSample, ({ change, input }) => change((edit) => saveSample(edit, input)), SAVED),
  route(sampleApi.deleteSamples, ({ change, input }) => change((edit) => deleteSamples(edit, input.ids)), DELETED),
];

const workflowRoutes: Route[] = [
  route(workflowApi.listWorkflows, ({ view, input }) => listWorkflows(view, input)),
  route(workflowApi.editWorkflow, ({ change, input }) => change((edit) => saveWorkflow(edit, input)), SAVED),
  route(
    workflowApi.deleteWorkflows,
    ({ change, input }) => change((edit) => deleteWorkflows(edit, input.ids)),
    DELETED,
  ),
];

export const showcaseRoutes: Route[] = [
  route(expiryApi.expireToken, ({ request }) => refuseAgedToken(tokenOf(request))),
  ...sampleRoutes.map(seeded).map(closedToEditors),
  closedToEditors(route(sampleApi.listDescriptions, ({ view, input }) => listDescriptions(view, input))),
  route(goodsApi.listGoods, ({ view, input }) => listGoods(view, input)),
  ...workflowRoutes.map(seeded),
];
