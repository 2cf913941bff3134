import * as api from '../../../../contract/accounts/api-keys';
import type { Route } from '../../../http/route';
import { route } from '../../../http/route';
import { deleteApiKeys, saveApiKey } from './edit';
import { listApiKeys } from './queries';

export const apiKeyRoutes: Route[] = [
  route(api.listApiKeys, ({ view, input }) => listApiKeys(view, input)),
  route(api.editApiKey, ({ change, input }) => change((edit) => saveApiKey(edit, input))),
  route(api.deleteApiKeys, ({ change, input }) => change((edit) => deleteApiKeys(edit, input.ids))),
];
