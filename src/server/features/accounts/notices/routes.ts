import * as api from '../../../../contract/accounts/notices';
import type { Route } from '../../../http/route';
import { route } from '../../../http/route';
import { clearNotices, listNotices } from './inbox';

export const noticeRoutes: Route[] = [
  route(api.listNotices, ({ view }) => listNotices(view)),
  route(api.clearNotices, ({ change }) => change(clearNotices), {
    message: { zh: '清空消息成功', en: 'Messages cleared' },
  }),
];
