import * as api from '../../../contract/backups/backups';
import type { Route } from '../../http/route';
import { route } from '../../http/route';
import { makeBackupKey, requestBackup, savePlan } from './plan';
import { getBackupPlan, listBackups } from './state';

export const backupRoutes: Route[] = [
  route(api.getBackupPlan, ({ view, app }) => getBackupPlan(view, app.settings)),
  route(api.editBackupPlan, ({ change, input }) => change((edit) => savePlan(edit, input))),
  route(api.makeBackupKey, () => makeBackupKey()),
  route(api.requestBackup, ({ change }) => change(requestBackup)),
  route(api.listBackups, ({ view, input }) => listBackups(view, input)),
];
