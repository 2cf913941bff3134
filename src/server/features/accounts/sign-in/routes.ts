import { changePassword, getUserInfo, refreshToken, signIn, signOut } from '../../../../contract/accounts/session';
import { getPublicKey, getSignInOptions } from '../../../../contract/accounts/sign-in';
import { addressOf, tokenOf } from '../../../http/authenticate';
import { type Route, route } from '../../../http/route';
import { findRecord } from '../../../kernel/records';
import { fieldRefusal, found } from '../../../kernel/refusal';
import { replacePassword } from '../new-password';
import { hashPassword } from '../passwords';
import { userNamed } from '../users/queries';
import { enter, wrongCredentials } from './enter';
import { limitUnapproved, tryPassword } from './guessing';
import { providerName } from './openid';
import { needsPhoneCode } from './registration';
import { loginKeys } from './sealed';
import { replaceToken } from './tokens';

export const sessionRoutes: Route[] = [
  route(
    signIn,
    async (app, { input, request, actAs, change }) => {
      const user = await userNamed(app.db, input.username);
      // A name that is nobody's may well be a password typed into the wrong field.
      actAs(user?.username ?? `${[...input.username][0]}****`);
      const passwordHash = user?.disabled ? undefined : user?.passwordHash;
      const matches = await tryPassword(app, { ...input, passwordHash, ip: addressOf(request) });
      if (!user || !matches) throw wrongCredentials();
      return change((edit) => enter(edit, request, user));
    },
    { maySeal: true },
  ),

  route(getSignInOptions, ({ settings }) => ({
    registration: settings.registration,
    phoneCode: needsPhoneCode(settings),
    social: providerName(settings),
  })),

  route(getPublicKey, async (app) => ({ publicKey: (await loginKeys(app)).publicKey, mockServer: app.settings.demo })),

  route(
    refreshToken,
    async ({ commit }, { caller, request }) => ({
      token: await commit((tx) => replaceToken(tx, caller, tokenOf(request))),
    }),
    { allowExpired: true },
  ),

  route(
    signOut,
    async (_app, { caller, change }) => {
      await change(({ tx }) => tx.deleteFrom('sessions').where('id', '=', caller.sessionId).execute());
      return null;
    },
    { allowExpired: true },
  ),

  route(getUserInfo, async ({ db, zone, settings }, { caller }) => {
    const { userId, username, roles, permissions, apiKey } = caller;
    const avatar = apiKey ? null : found(await findRecord(db, 'users', userId)).avatar;
    return { id: userId, username, avatar: avatar ?? '', roles, permissions, timeZone: zone, demo: settings.demo };
  }),

  route(
    changePassword,
    async (app, { input, caller, request, change }) => {
      const user = found(await findRecord(app.db, 'users', caller.userId));
      if (!(await tryPassword(app, { ...user, password: input.oldPassword, ip: addressOf(request) }))) {
        throw fieldRefusal('oldPassword', { zh: '原密码不正确', en: 'The current password is not correct' });
      }
      const passwordHash = await hashPassword(input.password);
      await change(async ({ tx }) => {
        await limitUnapproved(tx, caller);
        await replacePassword(tx, user, passwordHash, caller.sessionId);
      });
      return null;
    },
    { message: { zh: '密码已修改', en: 'Password changed' }, touches: ['notice'] },
  ),
];
