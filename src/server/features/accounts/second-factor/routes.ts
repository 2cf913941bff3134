import * as api from '../../../../contract/accounts/second-factor';
import * as userApi from '../../../../contract/accounts/users';
import type { Route } from '../../../http/route';
import { route } from '../../../http/route';
import { confirmTotp, renewRecoveryCodes, resetSecondFactor, startTotp, stopTotp } from './enrol';

export const secondFactorRoutes: Route[] = [
  route(api.startTotp, ({ app, actor, input }) => startTotp(app, actor, input)),
  route(api.confirmTotp, ({ change, input }) => change((edit) => confirmTotp(edit, input.otp)), {
    message: { zh: '两步验证已启用', en: 'Two-step verification is on' },
  }),
  route(api.renewRecoveryCodes, ({ app, actor, input }) => renewRecoveryCodes(app, actor, input)),
  route(api.stopTotp, ({ app, actor, input }) => stopTotp(app, actor, input), {
    message: { zh: '两步验证已关闭', en: 'Two-step verification is off' },
  }),
  route(userApi.resetSecondFactor, ({ change, input }) => change((edit) => resetSecondFactor(edit, input.id))),
];
