import * as api from '../../../contract/clients/clients';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { deleteClients, saveClient } from './edit';
import { listClientChoices, listClients } from './queries';

export const clientRoutes: Route[] = [
  route(api.listClients, ({ view, input }) => listClients(view, input)),
  route(api.listClientChoices, ({ view }) => listClientChoices(view)),
  route(api.editClient, ({ change, input }) => change((edit) => saveClient(edit, input))),
  route(api.deleteClients, ({ change, input }) => change((edit) => deleteClients(edit, input.ids))),
];
