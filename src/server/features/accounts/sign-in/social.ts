import type * as api from '../../../../contract/accounts/sign-in';
import type { Given } from '../../../../contract/kernel/endpoint';
import type { Actor } from '../../../kernel/actor';
import { userIdOf } from '../../../kernel/actor';
import type { App } from '../../../kernel/app';
import { countAttempt, refuseIfThrottled, waitMsOf } from '../../../kernel/attempts';
import type { Change } from '../../../kernel/change';
import { found, Refusal } from '../../../kernel/refusal';
import type { Db, Row } from '../../../platform/db/database';
import { notifyUser } from '../notices/notify';
import { addressLimit } from '../password-guessing';
import { userNamed } from '../users/queries';
import type { Visitor } from './finish';
import { finishSignIn } from './finish';
import type { ProviderIdentity } from './openid';
import { DEMO_ISSUER, identityOf } from './openid';

const MAX_LINKS = 10;

/** What the OpenID provider sent back through the browser. */
type Proof = Given<typeof api.socialLogin>;

function linkedUser(db: Db, { issuer, subject }: ProviderIdentity): Promise<Row<'users'> | undefined> {
  return db
    .selectFrom('linkedAccounts')
    .innerJoin('users', 'users.id', 'linkedAccounts.userId')
    .selectAll('users')
    .where('issuer', '=', issuer)
    .where('subject', '=', subject)
    .executeTakeFirst();
}

export async function signInWithProvider(
  app: App,
  visitor: Visitor,
  returnAddress: string,
  proof: Proof,
): Promise<{ token: string }> {
  const limits = [addressLimit(visitor.ip)];
  refuseIfThrottled(await waitMsOf(app.db, limits));
  const identity = await identityOf(app, returnAddress, proof, 401).catch(async (error) => {
    await app.commit((tx) => countAttempt(tx, limits));
    throw error;
  });
  // Until someone links it, the demo's one identity is the Editor.
  const standIn = identity.issuer === DEMO_ISSUER ? await userNamed(app.db, 'editor') : undefined;
  const user = (await linkedUser(app.db, identity)) ?? standIn;
  if (user) visitor.actAs(user.username);
  if (!user || user.disabled) {
    throw new Refusal(401, 'identityNotLinked', {
      zh: '此第三方账号未绑定可用的账号。请先用密码登录，再到个人中心绑定',
      en: 'This identity is not linked to an active account. Sign in with a password, and link it in the personal centre',
    });
  }
  return app.change({ ...visitor.actor, name: user.username }, (change) => finishSignIn(change, visitor, user));
}

async function storeLink({ tx, actor, audit, atMs }: Change, identity: ProviderIdentity): Promise<void> {
  const userId = userIdOf(actor);
  const holder = await linkedUser(tx, identity);
  if (holder?.id === userId) return;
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
    .values({ ...identity, userId, createdAtMs: atMs })
    .execute();
  const text = { zh: `已绑定第三方账号 ${identity.label}`, en: `${identity.label} can now sign in as you` };
  await notifyUser(tx, userId, 'email', { text, link: '/setting/personalCenter' });
  audit({ subject: identity.issuer });
}

/** Lets an identity at the provider sign in as the actor. The provider is asked before the transaction opens. */
export async function linkIdentity(app: App, actor: Actor, returnAddress: string, proof: Proof): Promise<void> {
  const identity = await identityOf(app, returnAddress, proof, 400);
  await app.change(actor, (change) => storeLink(change, identity));
}

export async function unlinkIdentity({ tx, actor, audit }: Change, id: number): Promise<void> {
  const own = tx.deleteFrom('linkedAccounts').where('id', '=', id).where('userId', '=', userIdOf(actor));
  audit({ subject: found(await own.returning('issuer').executeTakeFirst()).issuer });
}
