import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import {
  clearable,
  Deletion,
  Edit,
  Id,
  Instant,
  Nothing,
  numeric,
  requiredText,
  Saved,
  Switch,
  text,
} from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';

export const Department = z.object({
  id: z.int(),
  version: z.int(),
  parentId: z.int().nullable(),
  parentName: z.string().nullable(),
  name: z.string(),
  /** Its place among its siblings: lower comes first. */
  order: z.int(),
  userCount: z.int(),
  pileCount: z.int(),
  createTime: Instant,
  get children() {
    return z.array(Department).optional();
  },
});
export type Department = z.infer<typeof Department>;

export const listDepartments = endpoint({
  method: 'GET',
  path: '/departmentManagement/getList',
  summary:
    'The department trees, paged by their roots, or with `flat` a row each. `name` keeps the matches, with all above and below them',
  access: 'Admin',
  input: PageQuery.extend({ name: text(100).optional(), flat: Switch.optional() }),
  returns: pageOf(Department),
  dependsOn: ['userManagement'],
});

export const editDepartment = endpoint({
  method: 'POST',
  path: '/departmentManagement/doEdit',
  summary: 'Add, rename, move or reorder a department',
  access: 'Admin',
  input: Edit.extend({
    name: requiredText(100),
    parentId: clearable(Id),
    order: numeric(z.int().min(0).max(1_000_000)).optional(),
  }),
  returns: Saved,
});

export const deleteDepartments = endpoint({
  method: 'POST',
  path: '/departmentManagement/doDelete',
  summary: 'Delete departments that hold nothing',
  access: 'Admin',
  input: Deletion,
  returns: Nothing,
});

export const listDepartmentChoices = endpoint({
  method: 'GET',
  path: '/department/getList',
  summary: 'The departments whose records the caller may see, in order',
  returns: pageOf(Department.pick({ id: true, parentId: true, name: true })),
  dependsOn: ['departmentManagement', 'userManagement', 'roleManagement'],
});
