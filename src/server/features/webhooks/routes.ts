import * as api from '../../../contract/webhooks/webhooks';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { queueTestDelivery, retryDelivery } from './deliveries';
import { deleteWebhooks, saveWebhook } from './edit';
import { listDeliveries, listWebhooks } from './queries';

export const webhookRoutes: Route[] = [
  route(api.listWebhooks, ({ view, input }) => listWebhooks(view, input)),
  route(api.editWebhook, ({ change, input }) => change((edit) => saveWebhook(edit, input))),
  route(api.deleteWebhooks, ({ change, input }) => change((edit) => deleteWebhooks(edit, input.ids))),
  route(api.testWebhook, ({ change, input }) => change((edit) => queueTestDelivery(edit, input.id))),
  route(api.listDeliveries, ({ view, input }) => listDeliveries(view, input)),
  route(api.retryDelivery, ({ change, input }) => change((edit) => retryDelivery(edit, input.id))),
];
