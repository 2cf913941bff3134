import type { Db } from '../../platform/db/database';
import { notifyUser } from './notices/notify';
import { forgiveName } from './sign-in/guessing';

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
