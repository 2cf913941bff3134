import { changePassword, getUserInfo, refreshToken, signIn, signOut } from '../../../../contract/accounts/session';
import { getPublicKey, getSignInOptions } from '../../../../contract/accounts/sign-in';
import { addressOf, tokenOf } from '../../../http/authenticate';
import type { Route } from '../../../http/route';
import { handlerRoute } from '../../../http/route';
import { sessionIdOf } from '../../../kernel/actor';
import { findRecord } from '../../../kernel/records';
import { fieldRefusal, found } from '../../../kernel/refusal';
import { replacePassword } from '../new-password';
import { hashPassword } from '../passwords';
import { userNamed } from '../users/queries';
import { enter, wrongCredentials } from './enter';
import { limitUnapproved, tryPassword } from './guessing';
import { providerName } from './openid';
import { needsPhoneCode } from './registration';
import { loginKeys, openSealed } from './sealed';
import { replaceToken } from './tokens';

export const sessionRoutes: Route[] = [
  handlerRoute(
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
    { unwrap: openSealed },
  ),

  handlerRoute(getSignInOptions, ({ settings }) => ({
    registration: settings.registration,
    phoneCode: needsPhoneCode(settings),
    social: providerName(settings),
  })),

  handlerRoute(getPublicKey, async (app) => ({
    publicKey: (await loginKeys(app)).publicKey,
    mockServer: app.settings.demo,
  })),

  handlerRoute(
    refreshToken,
    async ({ commit }, { actor, request }) => ({
      token: await commit((tx) => replaceToken(tx, actor, tokenOf(request))),
    }),
    { allowExpired: true },
  ),

  handlerRoute(
    signOut,
    async (_app, { actor, change }) => {
      await change(({ tx }) => tx.deleteFrom('sessions').where('id', '=', sessionIdOf(actor)).execute());
      return null;
    },
    { allowExpired: true },
  ),

  handlerRoute(getUserInfo, async ({ db, zone, settings }, { actor }) => {
    const { userId, name: username, roles, permissions } = actor;
    const avatar = actor.kind === 'apiKey' ? null : found(await findRecord(db, 'users', userId)).avatar;
    return { id: userId, username, avatar: avatar ?? '', roles, permissions, timeZone: zone, demo: settings.demo };
  }),

  handlerRoute(
    changePassword,
    async (app, { input, actor, request, change }) => {
      const user = found(await findRecord(app.db, 'users', actor.userId));
      if (!(await tryPassword(app, { ...user, password: input.oldPassword, ip: addressOf(request) }))) {
        throw fieldRefusal('oldPassword', 'wrongPassword', {
          zh: '原密码不正确',
          en: 'The current password is not correct',
        });
      }
      const passwordHash = await hashPassword(input.password);
      await change(async ({ tx }) => {
        await limitUnapproved(tx, actor);
        await replacePassword(tx, user, passwordHash, sessionIdOf(actor));
      });
      return null;
    },
    { message: { zh: '密码已修改', en: 'Password changed' }, touches: ['notice'] },
  ),
];
