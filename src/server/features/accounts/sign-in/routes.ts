import * as profileApi from '../../../../contract/accounts/profile';
import * as sessionApi from '../../../../contract/accounts/session';
import * as api from '../../../../contract/accounts/sign-in';
import { addressOf, tokenOf } from '../../../http/authenticate';
import type { Call, Route } from '../../../http/route';
import { route } from '../../../http/route';
import { changePassword } from '../new-password';
import { getUserInfo } from '../profile/details';
import { refreshToken, signOut } from '../tokens';
import type { Visitor } from './finish';
import { beginAtProvider } from './openid';
import { getSignInOptions } from './options';
import { register, sendPhoneCode } from './registration';
import { getPublicKey, openSealed } from './sealed';
import { linkIdentity, signInWithProvider, unlinkIdentity } from './social';
import { signInWithPassword } from './with-password';

type AnyCall = Pick<Call, 'app' | 'actor' | 'actAs' | 'request'>;

function visitorOf({ actor, actAs, request }: AnyCall): Visitor {
  return { actor, actAs, ip: addressOf(request), userAgent: request.headers['user-agent'] ?? '' };
}

/** Where the OpenID provider sends the browser back to. */
function returnAddressOf({ app, request }: AnyCall): string {
  return `${app.settings.publicUrl ?? `${request.protocol}://${request.host}`}/callback`;
}

export const signInRoutes: Route[] = [
  route(sessionApi.signIn, (call) => signInWithPassword(call.app, visitorOf(call), call.input), { unwrap: openSealed }),
  route(api.getSignInOptions, ({ view, app }) => getSignInOptions(view, app.settings)),
  route(api.getPublicKey, ({ app }) => getPublicKey(app)),
  route(sessionApi.refreshToken, ({ app, actor, request }) => refreshToken(app, actor, tokenOf(request)), {
    allowExpired: true,
  }),
  route(sessionApi.signOut, ({ change }) => change(signOut), { allowExpired: true }),
  route(sessionApi.getUserInfo, ({ view, app }) => getUserInfo(view, app.settings)),
  route(
    sessionApi.changePassword,
    ({ app, actor, request, input }) => changePassword(app, actor, addressOf(request), input),
    { message: { zh: '密码已修改', en: 'Password changed' } },
  ),

  route(api.sendPhoneCode, ({ app, request, input }) => sendPhoneCode(app, addressOf(request), input.phone), {
    message: { zh: '验证码已发送', en: 'The code was sent' },
  }),
  route(api.register, (call) => register(call.app, visitorOf(call), call.input), {
    message: { zh: '注册成功', en: 'Registered' },
  }),

  route(api.startSocialLogin, (call) => beginAtProvider(call.app, returnAddressOf(call))),
  route(api.socialLogin, (call) => signInWithProvider(call.app, visitorOf(call), returnAddressOf(call), call.input), {
    unwrap: openSealed,
  }),
  route(profileApi.linkAccount, (call) => linkIdentity(call.app, call.actor, returnAddressOf(call), call.input), {
    message: { zh: '绑定成功', en: 'Linked' },
  }),
  route(profileApi.unlinkAccount, ({ change, input }) => change((edit) => unlinkIdentity(edit, input.id)), {
    message: { zh: '已解除绑定', en: 'Unlinked' },
  }),
];
