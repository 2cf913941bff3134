import * as defaultsApi from '../../../contract/menus/console-defaults';
import * as iconApi from '../../../contract/menus/icons';
import * as api from '../../../contract/menus/menu-editing';
import * as routeApi from '../../../contract/menus/route';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { getConsoleDefaults, saveConsoleDefaults } from './console-defaults';
import { deleteMenuEntries, restoreMenu } from './delete';
import { saveMenuEntry } from './edit';
import { listIcons } from './icons/queries';
import { listMenuEntries, listRoleRouteNames, listRoleTree, listRoutes } from './queries';

export const menuRoutes: Route[] = [
  route(routeApi.listRoutes, ({ view, app }) => listRoutes(view, app.settings)),
  route(api.listRoleTree, ({ view }) => listRoleTree(view)),
  route(api.listMenuEntries, ({ view, app, input }) => listMenuEntries(view, app.settings, input)),
  route(api.listRoleRouteNames, ({ view, app, input }) => listRoleRouteNames(view, app.settings, input)),
  route(api.editMenuEntry, ({ change, app, input }) => change((edit) => saveMenuEntry(edit, app.settings, input))),
  route(api.deleteMenuEntries, ({ change, app, input }) =>
    change((edit) => deleteMenuEntries(edit, app.settings, input.ids)),
  ),
  route(api.restoreMenu, ({ change, app, input }) => change((edit) => restoreMenu(edit, app.settings, input)), {
    message: { zh: '已恢复默认', en: 'Defaults restored' },
  }),
  route(defaultsApi.getConsoleDefaults, ({ view, app }) => getConsoleDefaults(view, app.settings)),
  route(defaultsApi.editConsoleDefaults, ({ change, input }) => change((edit) => saveConsoleDefaults(edit, input))),
  route(iconApi.listIcons, ({ input }) => listIcons(input)),
];
