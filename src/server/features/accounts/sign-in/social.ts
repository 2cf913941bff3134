import { linkAccount, unlinkAccount } from '../../../../contract/accounts/profile';
import { socialLogin, startSocialLogin } from '../../../../contract/accounts/sign-in';
import { addressOf } from '../../../http/authenticate';
import type { Route } from '../../../http/route';
import { handlerRoute } from '../../../http/route';
import { attempt, refuseToWait, waitMsOf } from '../../../kernel/attempts';
import { found, Refusal } from '../../../kernel/refusal';
import type { Db, Row } from '../../../platform/db/database';
import { notifyUser } from '../notices/notify';
import { userNamed } from '../users/queries';
import { enter } from './enter';
import { addressLimit } from './guessing';
import { beginAtProvider, DEMO_ISSUER, type Identity, identityOf } from './openid';
import { openSealed } from './sealed';

const MAX_LINKS = 10;

function linkedUser(db: Db, { issuer, subject }: Identity): Promise<Row<'users'> | undefined> {
  return db
    .selectFrom('linkedAccounts')
    .innerJoin('users', 'users.id', 'linkedAccounts.userId')
    .selectAll('users')
    .where('issuer', '=', issuer)
    .where('subject', '=', subject)
    .executeTakeFirst();
}

export const socialRoutes: Route[] = [
  handlerRoute(startSocialLogin, (app, { request }) => beginAtProvider(app, request)),

  handlerRoute(
    socialLogin,
    async (app, { input, request, actAs, change }) => {
      const limits = [addressLimit(addressOf(request))];
      refuseToWait(await waitMsOf(app.db, limits));
      const identity = await identityOf(app, request, input, 401).catch(async (error) => {
        await app.commit((tx) => attempt(tx, limits));
        throw error;
      });
      // Until someone links it, the demo's one identity is the Editor.
      const standIn = identity.issuer === DEMO_ISSUER ? await userNamed(app.db, 'editor') : undefined;
      const user = (await linkedUser(app.db, identity)) ?? standIn;
      if (user) actAs(user.username);
      if (!user || user.disabled) {
        throw new Refusal(401, 'identityNotLinked', {
          zh: '此第三方账号未绑定可用的账号。请先用密码登录，再到个人中心绑定',
          en: 'This identity is not linked to an active account. Sign in with a password, and link it in the personal centre',
        });
      }
      return change((edit) => enter(edit, request, user));
    },
    { unwrap: openSealed },
  ),

  handlerRoute(
    linkAccount,
    async (app, { input, request, actor: { userId }, change }) => {
      const identity = await identityOf(app, request, input, 400);
      return change(async ({ tx, audit }) => {
        const holder = await linkedUser(tx, identity);
        if (holder?.id === userId) return null;
        if (holder)
          throw new Refusal(409, 'identityTaken', {
            zh: '此第三方账号已绑定其他账号',
            en: 'This identity is linked to another account',
          });
        const links = await tx.selectFrom('linkedAccounts').select('id').where('userId', '=', userId).execute();
        if (links.length >= MAX_LINKS) {
          throw new Refusal(409, 'limitReached', {
            zh: `最多绑定 ${MAX_LINKS} 个账号`,
            en: `At most ${MAX_LINKS} identities can be linked`,
          });
        }
        await tx
          .insertInto('linkedAccounts')
          .values({ ...identity, userId, createdAtMs: Date.now() })
          .execute();
        const text = { zh: `已绑定第三方账号 ${identity.label}`, en: `${identity.label} can now sign in as you` };
        await notifyUser(tx, userId, 'email', { text, link: '/setting/personalCenter' });
        audit({ subject: identity.issuer });
        return null;
      });
    },
    { message: { zh: '绑定成功', en: 'Linked' }, touches: ['notice'] },
  ),

  handlerRoute(
    unlinkAccount,
    (_app, { input, actor, change }) =>
      change(async ({ tx, audit }) => {
        const own = tx.deleteFrom('linkedAccounts').where('id', '=', input.id).where('userId', '=', actor.userId);
        audit({ subject: found(await own.returning('issuer').executeTakeFirst()).issuer });
        return null;
      }),
    { message: { zh: '已解除绑定', en: 'Unlinked' } },
  ),
];
