import * as z from 'zod';
import { PERMISSIONS } from '../kernel/access';
import { endpoint } from '../kernel/endpoint';
import { clearable, Deletion, Edit, Id, Instant, Nothing, requiredText, Saved, Switch, text } from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';
import { says } from '../kernel/text';

export const Role = z.object({
  id: z.int(),
  version: z.int(),
  /** The role's name. */
  role: z.string(),
  description: z.string().nullable(),
  /** The role's permissions. */
  btnRolesCheckedList: z.array(z.enum(PERMISSIONS)),
  /** The names of the pages left out of its menu. */
  hiddenRoutes: z.array(z.string()),
  limitedToDepartment: z.boolean(),
  /** A built-in role cannot be renamed or deleted. */
  isBuiltIn: z.boolean(),
  userCount: z.int(),
  createdAt: Instant,
});
export type Role = z.infer<typeof Role>;

export const listRoles = endpoint({
  method: 'GET',
  path: '/roleManagement/getList',
  summary: 'List roles',
  access: 'Admin',
  input: PageQuery.extend({ id: Id.optional(), role: text(64).optional() }),
  returns: pageOf(Role),
  dependsOn: ['userManagement'],
});

export const editRole = endpoint({
  method: 'POST',
  path: '/roleManagement/doEdit',
  summary: 'Add or change a role, with its permissions and its menu',
  access: 'Admin',
  input: Edit.extend({
    // A guard lists roles and permissions side by side, so a role must never look like a permission.
    role: requiredText(64).refine(
      (name) => !/[:\p{C}]/u.test(name),
      says({ zh: '不能包含冒号或不可见字符', en: 'Cannot hold a colon or an invisible character' }),
    ),
    description: clearable(text(200)),
    btnRolesCheckedList: z.array(z.enum(PERMISSIONS)).max(1000).optional(),
    hiddenRoutes: z.array(requiredText(100)).max(1000).optional(),
    limitedToDepartment: Switch.optional(),
  }),
  returns: Saved,
});

export const deleteRoles = endpoint({
  method: 'POST',
  path: '/roleManagement/doDelete',
  summary: 'Delete roles that nobody holds',
  access: 'Admin',
  input: Deletion,
  returns: Nothing,
});
