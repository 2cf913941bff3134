import * as api from '../../../../contract/accounts/profile';
import type { Route } from '../../../http/route';
import { route } from '../../../http/route';
import { clearAvatar, setAvatar } from '../users/avatar';
import { getProfile, saveProfile } from './details';
import { listDevices, signOutDevices } from './devices';

const SAVED = { message: { zh: '保存成功', en: 'Saved' } };

export const profileRoutes: Route[] = [
  route(api.getProfile, ({ view }) => getProfile(view)),
  route(api.editProfile, ({ change, input }) => change((edit) => saveProfile(edit, input)), SAVED),
  route(api.setAvatar, ({ change, upload }) => upload().then((file) => change((edit) => setAvatar(edit, file))), SAVED),
  route(api.clearAvatar, ({ change }) => change(clearAvatar)),
  route(api.listDevices, ({ view, input }) => listDevices(view, input)),
  route(api.signOutDevices, ({ change, input }) => change((edit) => signOutDevices(edit, input)), {
    message: { zh: '已退出登录', en: 'Signed out' },
  }),
];
