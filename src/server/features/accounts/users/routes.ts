import * as api from '../../../../contract/accounts/users';
import type { Route } from '../../../http/route';
import { route } from '../../../http/route';
import { resetUserPassword } from '../new-password';
import { deleteUsers, hashAndSaveUser, unlockUser } from './edit';
import { listUsers } from './queries';

export const userRoutes: Route[] = [
  route(api.listUsers, ({ view, input }) => listUsers(view, input)),
  route(api.editUser, ({ app, actor, input }) => hashAndSaveUser(app, actor, input)),
  route(api.resetUserPassword, ({ app, actor, input }) => resetUserPassword(app, actor, input), {
    message: { zh: '密码已重置', en: 'The password was reset' },
  }),
  route(api.unlockUser, ({ change, input }) => change((edit) => unlockUser(edit, input.id))),
  route(api.deleteUsers, ({ change, input }) => change((edit) => deleteUsers(edit, input.ids))),
];
