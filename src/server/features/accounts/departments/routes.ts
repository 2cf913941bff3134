import * as api from '../../../../contract/accounts/departments';
import type { Route } from '../../../http/route';
import { route } from '../../../http/route';
import { deleteDepartments, saveDepartment } from './edit';
import { listDepartmentChoices, listDepartments } from './queries';

export const departmentRoutes: Route[] = [
  route(api.listDepartments, ({ view, input }) => listDepartments(view, input)),
  route(api.listDepartmentChoices, ({ view }) => listDepartmentChoices(view)),
  route(api.editDepartment, ({ change, input }) => change((edit) => saveDepartment(edit, input))),
  route(api.deleteDepartments, ({ change, input }) => change((edit) => deleteDepartments(edit, input.ids))),
];
