import { existsSync } from 'node:fs';
import { ADMIN_ROLE } from '../../../contract/kernel/access';
import { Password } from '../../../contract/kernel/formats';
import { writeLog } from '../../kernel/audit';
import { sameText } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { openDatabase, sqliteFileIn } from '../../platform/db/open';
import { createLog } from '../../platform/monitoring/log';
import type { Settings } from '../../platform/settings';
import { StartupError } from '../../platform/startup-error';
import { replacePassword } from './new-password';
import { forgiveAddresses } from './password-guessing';
import { hashPassword, randomPassword } from './passwords';

async function noSuchAccount(db: Db, username: string): Promise<StartupError> {
  const admins = await db
    .selectFrom('users')
    .innerJoin('userRoles', 'userId', 'users.id')
    .innerJoin('roles', 'roles.id', 'roleId')
    .select('username')
    .where('roles.name', '=', ADMIN_ROLE)
    .execute();
  const names = admins.map((admin) => admin.username).join(', ');
  return new StartupError(`There is no account named ${username}. The Admins are: ${names || 'none yet'}`);
}

/** `homepile reset-password`. It takes no lock on the data folder, so it works while the server runs. */
export async function resetPassword(
  settings: Settings,
  username: string,
  password = randomPassword(),
): Promise<string> {
  if (!Password.safeParse(password).success) throw new StartupError('A password has 6 to 128 characters');
  if (!settings.databaseUrl && !existsSync(sqliteFileIn(settings.dataDir))) {
    throw new StartupError(`There is no store in ${settings.dataDir}: give the DATA_DIR that the server uses`);
  }
  const passwordHash = await hashPassword(password);
  const db = await openDatabase(settings, createLog(settings));
  try {
    await db.transaction().execute(async (tx) => {
      const enable = tx.updateTable('users').set({ disabled: 0 }).where(sameText('username', username));
      const user = await enable.returning(['id', 'username']).executeTakeFirst();
      if (!user) throw await noSuchAccount(tx, username);
      await replacePassword(tx, user, passwordHash);
      await forgiveAddresses(tx);
      const source = { account: 'cli:homepile', ip: '', action: '/userManagement/resetPassword', status: 200 };
      await writeLog(tx, source, { subject: user.username });
    });
    return password;
  } finally {
    await db.destroy();
  }
}
