import * as api from '../../../../contract/accounts/roles';
import type { Route } from '../../../http/route';
import { route } from '../../../http/route';
import { deleteRoles, saveRole } from './edit';
import { listRoles } from './queries';

export const roleRoutes: Route[] = [
  route(api.listRoles, ({ view, input }) => listRoles(view, input)),
  route(api.editRole, ({ change, input }) => change((edit) => saveRole(edit, input))),
  route(api.deleteRoles, ({ change, input }) => change((edit) => deleteRoles(edit, input.ids))),
];
