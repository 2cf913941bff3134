import type * as sessionApi from '../../../contract/accounts/session';
import type * as userApi from '../../../contract/accounts/users';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { Actor } from '../../kernel/actor';
import { sessionIdOf, userIdOf } from '../../kernel/actor';
import type { App } from '../../kernel/app';
import { findRecord } from '../../kernel/records';
import { fieldRefusal, found } from '../../kernel/refusal';
import type { Db } from '../../platform/db/database';
import { endSessionsOf } from './ended-sessions';
import { notifyUser } from './notices/notify';
import { forgiveName, limitUnapproved, tryCredentials } from './password-guessing';
import type { StoredPassword } from './passwords';
import { randomPassword, storedPassword } from './passwords';
import { checkNewPassword, rulesOf } from './policy-rules';

/** Stores a password, ends the account's sign-ins except the one given, lifts its throttle and tells its holder. */
export async function replacePassword(
  tx: Db,
  user: { id: number; username: string },
  password: StoredPassword,
  keptSessionId = 0,
): Promise<void> {
  await tx.updateTable('users').set(password).where('id', '=', user.id).execute();
  await endSessionsOf(tx, user.id, 'passwordChanged', keptSessionId);
  await tx.deleteFrom('signInTickets').where('userId', '=', user.id).execute();
  await forgiveName(tx, user.username);
  const text = {
    zh: '密码已修改，其他设备已退出登录',
    en: 'Your password was changed, and other devices were signed out',
  };
  await notifyUser(tx, user.id, 'email', { text });
}

/** The actor replaces their own password. A wrong old one counts as a failed sign-in from `ip`. */
export async function changePassword(
  app: App,
  actor: Actor,
  ip: string,
  input: Given<typeof sessionApi.changePassword>,
): Promise<void> {
  const user = found(await findRecord(app.db, 'users', userIdOf(actor)));
  const { username } = user;
  if ((await tryCredentials(app, { username, ip, user, password: input.oldPassword })) !== 'right') {
    throw fieldRefusal('oldPassword', 'wrongPassword', {
      zh: '原密码不正确',
      en: 'The current password is not correct',
    });
  }
  const rules = await rulesOf(app.db);
  await checkNewPassword(rules, input.password, username);
  if (input.password === input.oldPassword && (rules.changeAtFirstUse || rules.passwordDays))
    throw fieldRefusal('password', 'passwordUnchanged', {
      zh: '新密码不能与当前密码相同',
      en: 'The new password must differ from the current one',
    });
  const password = await storedPassword(input.password, username);
  await app.change(actor, async ({ tx }) => {
    await limitUnapproved(tx, { userId: user.id, roles: actor.roles });
    await replacePassword(tx, user, password, sessionIdOf(actor));
  });
}

/** A password that the actor sets for an account, which may be their own. The policy may refuse it. */
export async function passwordFor(
  db: Db,
  actor: Actor,
  user: { id?: number | undefined; username: string },
  password: string,
): Promise<StoredPassword> {
  await checkNewPassword(await rulesOf(db), password, user.username);
  return storedPassword(password, user.username, { isGiven: actor.kind !== 'staff' || actor.userId !== user.id });
}

/** An Admin replaces anyone's password. When none is given, one is made up and returned. */
export async function resetUserPassword(
  app: Pick<App, 'db' | 'change'>,
  actor: Actor,
  input: Given<typeof userApi.resetUserPassword>,
): Promise<OutputOf<typeof userApi.resetUserPassword>> {
  const password = input.password ?? randomPassword();
  const stored = await passwordFor(app.db, actor, found(await findRecord(app.db, 'users', input.id)), password);
  await app.change(actor, async ({ tx, audit }) => {
    const user = found(await findRecord(tx, 'users', input.id));
    await replacePassword(tx, user, stored, sessionIdOf(actor));
    audit({ subject: user.username });
  });
  return { password: input.password ? undefined : password };
}
