import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { clearable, Nothing, numeric, requiredText, Switch, text } from '../kernel/fields';
import { says } from '../kernel/text';
import type { RouteMeta } from './route';

const RouteName = requiredText(100);
const Names = z.array(requiredText(64)).max(100);

const GuardRule = z.union([
  Names,
  z.object({
    role: Names.optional(),
    permission: Names.optional(),
    mode: z.enum(['oneOf', 'allOf', 'except']).optional(),
  }),
]);

export function isWebLink(path: string): boolean {
  return /^(https?:\/\/|mailto:|tel:)\S+$/i.test(path);
}

/** A custom entry's path. It has no parameter or wildcard, so that it cannot match another page's address. */
const MenuPath = requiredText(1000).refine(
  (path) => isWebLink(path) || /^\/?[\w-]+(\/[\w-]+)*(\?[^\s#]+)?$/.test(path),
  says({
    zh: '须为 /reports 这样的路径（可带查询参数），或 http(s)、mailto、tel 链接',
    en: 'Must be a path such as /reports, with or without a query, or an http(s), mailto or tel link',
  }),
);

export const MENU_FLAGS = [
  'hidden',
  'levelHidden',
  'dot',
  'noClosable',
  'noKeepAlive',
  'tabHidden',
  'dynamicNewTab',
  'breadcrumbHidden',
  'isCustomSvg',
] as const;
export type MenuFlag = (typeof MENU_FLAGS)[number];

const flags = Object.fromEntries(MENU_FLAGS.map((flag) => [flag, Switch.optional()])) as Record<
  MenuFlag,
  z.ZodOptional<typeof Switch>
>;

export const MenuEntry = z.object({
  /** The route's name. */
  id: z.string(),
  version: z.int(),
  parentId: z.string().nullable(),
  /** Its place among its siblings: lower comes first. */
  order: z.int(),
  /** Absolute, or an external link. */
  path: z.string(),
  component: z.string().optional(),
  redirect: z.string().optional(),
  meta: z.looseObject({}) as z.ZodType<RouteMeta>,
  kind: z.enum(['group', 'page', 'link']),
  state: z.enum(['shipped', 'edited', 'custom', 'removed']),
  isCustom: z.boolean(),
  /** The Admin needs this entry to undo a mistake, so it cannot be hidden, moved, removed or given another guard. */
  isEssential: z.boolean(),
  get children() {
    return z.array(MenuEntry).optional();
  },
});
export type MenuEntry = z.infer<typeof MenuEntry>;

const RoleNode = z.object({
  id: z.int(),
  label: z.string(),
  role: z.string().optional(),
  get children() {
    return z.array(RoleNode).optional();
  },
});

export const listRoleTree = endpoint({
  method: 'GET',
  path: '/menuManagement/getList',
  summary: 'The roles, as a tree under one root',
  access: 'Admin',
  returns: z.object({ list: z.array(RoleNode), total: z.int() }),
  dependsOn: ['roleManagement'],
});

export const listMenuEntries = endpoint({
  method: 'GET',
  path: '/router/rolelist',
  summary: 'The whole menu as it can be edited, or with `role` the part that this role sees',
  access: 'Admin',
  input: z.object({ role: text(64).optional() }),
  returns: z.object({ list: z.array(MenuEntry) }),
  dependsOn: ['menuManagement', 'roleManagement'],
});

export const listRoleRouteNames = endpoint({
  method: 'GET',
  path: '/router/checkrolelist',
  summary: "The names of the routes that are ticked in a role's menu tree (by default, Admin's)",
  access: 'Admin',
  input: z.object({ role: text(64).optional() }),
  returns: z.object({ list: z.array(z.string()) }),
  dependsOn: ['menuManagement', 'roleManagement'],
});

export const editMenuEntry = endpoint({
  method: 'POST',
  path: '/menuManagement/doEdit',
  summary: 'Add a menu entry, or change one. A shipped entry keeps its path and component',
  access: 'Admin',
  input: z.object({
    id: RouteName.optional(),
    version: numeric(z.int().min(1)).optional(),
    parentId: clearable(RouteName),
    order: numeric(z.int().min(0).max(1_000_000)).optional(),
    path: MenuPath.optional(),
    component: clearable(text(200)),
    redirect: clearable(text(1000)),
    title: requiredText(50),
    titleEn: clearable(text(50)),
    icon: clearable(text(60).regex(/^[\w-]+$/)),
    badge: clearable(text(10)),
    activeMenu: clearable(text(1000)),
    target: clearable(z.enum(['_blank', '_self'])),
    guard: clearable(GuardRule),
    ...flags,
  }),
  returns: z.object({ id: z.string() }),
});

export const deleteMenuEntries = endpoint({
  method: 'POST',
  path: '/menuManagement/doDelete',
  summary: 'Delete custom entries, or take shipped ones out of the menu until they are restored',
  access: 'Admin',
  input: z.object({ ids: z.array(RouteName).min(1).max(1000) }),
  returns: Nothing,
});

export const restoreMenu = endpoint({
  method: 'POST',
  path: '/menuManagement/restore',
  summary: 'Restore one shipped entry or, with `all`, the whole shipped menu',
  access: 'Admin',
  input: z.union([z.object({ id: RouteName }), z.object({ all: z.literal(true) })]),
  returns: Nothing,
});
