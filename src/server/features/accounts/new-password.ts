import type * as sessionApi from '../../../contract/accounts/session';
import type * as userApi from '../../../contract/accounts/users';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type { Actor } from '../../kernel/actor';
import { sessionIdOf, userIdOf } from '../../kernel/actor';
import type { App } from '../../kernel/app';
import { findRecord } from '../../kernel/records';
import { fieldRefusal, found } from '../../kernel/refusal';
import type { Db } from '../../platform/db/database';
import { notifyUser } from './notices/notify';
import { forgiveName, limitUnapproved, tryPassword } from './password-guessing';
import { hashPassword, randomPassword } from './passwords';

/** Stores a password, ends the account's sign-ins except the one given, lifts its throttle and tells its holder. */
export async function replacePassword(
  tx: Db,
  user: { id: number; username: string },
  passwordHash: string,
  keptSessionId = 0,
): Promise<void> {
  await tx.updateTable('users').set({ passwordHash }).where('id', '=', user.id).execute();
  await tx.deleteFrom('sessions').where('userId', '=', user.id).where('id', '!=', keptSessionId).execute();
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
  if (!(await tryPassword(app, { ...user, password: input.oldPassword, ip }))) {
    throw fieldRefusal('oldPassword', 'wrongPassword', {
      zh: '原密码不正确',
      en: 'The current password is not correct',
    });
  }
  const passwordHash = await hashPassword(input.password);
  await app.change(actor, async ({ tx }) => {
    await limitUnapproved(tx, { userId: user.id, roles: actor.roles });
    await replacePassword(tx, user, passwordHash, sessionIdOf(actor));
  });
}

/** An Admin replaces anyone's password. When none is given, one is made up and returned. */
export async function resetUserPassword(
  app: Pick<App, 'change'>,
  actor: Actor,
  input: Given<typeof userApi.resetUserPassword>,
): Promise<OutputOf<typeof userApi.resetUserPassword>> {
  const password = input.password ?? randomPassword();
  const passwordHash = await hashPassword(password);
  await app.change(actor, async ({ tx, audit }) => {
    const user = found(await findRecord(tx, 'users', input.id));
    await replacePassword(tx, user, passwordHash, sessionIdOf(actor));
    audit({ subject: user.username });
  });
  return { password: input.password ? undefined : password };
}
