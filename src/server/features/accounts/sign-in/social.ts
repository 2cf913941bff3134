import { randomBytes } from 'node:crypto';
import type { z } from 'zod';
import { MINUTE_MS } from '../../../../calendar/business-time';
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
import { secondFactorOf } from '../otp-codes';
import { addressLimit, tryCredentials } from '../password-guessing';
import { hashOf } from '../tokens';
import { userNamed } from '../users/queries';
import type { Visitor } from './finish';
import { checkVerdict, finishSignIn } from './finish';
import type { ProviderIdentity } from './openid';
import { DEMO_ISSUER, identityOf } from './openid';

const MAX_LINKS = 10;
const TICKET_LIFE_MS = 5 * MINUTE_MS;

/** What the OpenID provider sent back through the browser. */
type Proof = z.output<typeof api.SocialProof>;

function linkedUser(db: Db, { issuer, subject }: ProviderIdentity): Promise<Row<'users'> | undefined> {
  return db
    .selectFrom('linkedAccounts')
    .innerJoin('users', 'users.id', 'linkedAccounts.userId')
    .selectAll('users')
    .where('issuer', '=', issuer)
    .where('subject', '=', subject)
    .executeTakeFirst();
}

async function vouchedUser(
  app: App,
  visitor: Visitor,
  returnAddress: string,
  proof: Proof,
): Promise<Row<'users'> | undefined> {
  const limits = [addressLimit(visitor.ip)];
  refuseIfThrottled(await waitMsOf(app.db, limits));
  const identity = await identityOf(app, returnAddress, proof, 401).catch(async (error) => {
    await app.commit((tx) => countAttempt(tx, limits));
    throw error;
  });
  // Until someone links it, the demo's one identity is the Editor.
  const standIn = identity.issuer === DEMO_ISSUER ? await userNamed(app.db, 'editor') : undefined;
  return (await linkedUser(app.db, identity)) ?? standIn;
}

async function issueTicket({ commit }: App, userId: number): Promise<string> {
  const ticket = randomBytes(24).toString('hex');
  const row = { hash: hashOf(ticket), userId, expiresAtMs: Date.now() + TICKET_LIFE_MS };
  await commit((tx) => tx.insertInto('signInTickets').values(row).execute());
  return ticket;
}

async function ticketHolder(db: Db, ticket: string): Promise<Row<'users'>> {
  const user = await db
    .selectFrom('signInTickets')
    .innerJoin('users', 'users.id', 'signInTickets.userId')
    .selectAll('users')
    .where('hash', '=', hashOf(ticket))
    .where('expiresAtMs', '>', Date.now())
    .executeTakeFirst();
  if (user) return user;
  throw new Refusal(401, 'providerRefused', {
    zh: '此次登录已超时，请重新登录',
    en: 'This sign-in has timed out. Start again',
  });
}

export async function signInWithProvider(
  app: App,
  visitor: Visitor,
  returnAddress: string,
  { ticket, otp, ...proof }: Given<typeof api.socialLogin>,
): Promise<{ token: string }> {
  const user = await (ticket ? ticketHolder(app.db, ticket) : vouchedUser(app, visitor, returnAddress, proof));
  if (user) visitor.actAs(user.username);
  if (!user || user.disabled) {
    throw new Refusal(401, 'identityNotLinked', {
      zh: '此第三方账号未绑定可用的账号。请先用密码登录，再到个人中心绑定',
      en: 'This identity is not linked to an active account. Sign in with a password, and link it in the personal centre',
    });
  }
  const { id, username } = user;
  // With nothing to guess, a stranger's wrong passwords must not close this way in.
  if ((await secondFactorOf(app.db, id))?.secret) {
    const verdict = await tryCredentials(app, { username, ip: visitor.ip, user, second: { otp } });
    checkVerdict(verdict, verdict === 'incomplete' ? (ticket ?? (await issueTicket(app, id))) : undefined);
  }
  return app.change({ ...visitor.actor, name: username }, async (change) => {
    await change.tx.deleteFrom('signInTickets').where('userId', '=', id).execute();
    return finishSignIn(change, visitor, user);
  });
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
