import { existsSync } from 'node:fs';
import { ADMIN_ROLE } from '../../../contract/kernel/access';
import { Password } from '../../../contract/kernel/formats';
import { changesBetween, writeLog } from '../../kernel/audit';
import { sameText } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { openDatabase, sqliteFileIn } from '../../platform/db/open';
import { createLog } from '../../platform/monitoring/log';
import type { Settings } from '../../platform/settings';
import { StartupError } from '../../platform/startup-error';
import { replacePassword } from './new-password';
import { forgiveAddresses } from './password-guessing';
import { randomPassword, storedPassword } from './passwords';
import { rulesOf, storedRules, weaknessOf } from './policy-rules';
import { removeSecondFactor } from './second-factor/enrol';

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

export interface Rescue {
  password: string;
  hadSecondFactor: boolean;
  /** The addresses to which administrators are still limited. */
  adminAddresses: string[];
}

async function rescue(tx: Db, username: string, password: string, anyAddress: boolean): Promise<Rescue> {
  const enable = tx
    .updateTable('users')
    .set({ disabled: 0, enabledAtMs: Date.now() })
    .where(sameText('username', username));
  const user = await enable.returning(['id', 'username']).executeTakeFirst();
  if (!user) throw await noSuchAccount(tx, username);
  const rules = await rulesOf(tx);
  const weakness = rules.strongPasswords && (await weaknessOf(rules, password, username));
  if (weakness) throw new StartupError(`The security policy refuses this password. ${weakness.en}`);
  await replacePassword(tx, user, await storedPassword(password, username, { isGiven: true }));
  const hadSecondFactor = await removeSecondFactor(tx, user);
  await forgiveAddresses(tx);
  const after = anyAddress ? { ...rules, adminAddresses: [], version: rules.version + 1 } : rules;
  if (anyAddress) await storedRules.write(tx, after);

  const source = { account: 'cli:homepile', ip: '', action: '/userManagement/resetPassword', status: 200 };
  const changes = changesBetween({ ...rules, secondFactor: hadSecondFactor }, { ...after, secondFactor: false });
  await writeLog(tx, source, { subject: user.username, detail: { changes } });
  return { password, hadSecondFactor, adminAddresses: after.adminAddresses };
}

/** `homepile reset-password`. It takes no lock on the data folder, so it works while the server runs. */
export async function resetPassword(
  settings: Settings,
  username: string,
  { password = randomPassword(), anyAddress = false } = {},
): Promise<Rescue> {
  if (!Password.safeParse(password).success) throw new StartupError('A password has 6 to 128 characters');
  if (!settings.databaseUrl && !existsSync(sqliteFileIn(settings.dataDir))) {
    throw new StartupError(`There is no store in ${settings.dataDir}: give the DATA_DIR that the server uses`);
  }
  const db = await openDatabase(settings, createLog(settings));
  return db
    .transaction()
    .execute((tx) => rescue(tx, username, password, anyAddress))
    .finally(() => db.destroy());
}
