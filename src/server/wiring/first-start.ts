import { ADMIN_ROLE, PERMISSIONS } from '../../contract/kernel/access';
import { HUBEI_RATES } from '../../pricing/hubei';
import { hashPassword, randomPassword } from '../features/accounts/passwords';
import { effectiveNow } from '../kernel/dated';
import type { Db } from '../platform/db/database';
import type { Settings } from '../platform/settings';
import { StartupError } from '../platform/startup-error';

export const DEMO_PASSWORD = '123456';

/**
 * Gives a new store its roles, its first Admin and an example tariff, and refuses a store of the other mode.
 * Returns the admin's password if it was made up here, because it can be shown only this once.
 */
export async function prepareStore(
  db: Db,
  { demo, adminPassword, databaseUrl }: Settings,
): Promise<string | undefined> {
  const mode = demo ? 'demo' : 'real';
  const madeUp = adminPassword || demo ? undefined : randomPassword();
  // In one transaction, so that of several nodes that start together only one finds the store new.
  return db.transaction().execute(async (tx) => {
    const marked = await tx.selectFrom('installation').select('value').where('name', '=', 'mode').executeTakeFirst();
    if (marked?.value === mode) return undefined;
    if (marked) {
      const advice = demo ? 'real data, so --demo is refused' : 'demo data, so it opens only with --demo';
      throw new StartupError(`This store holds ${advice}: set another ${databaseUrl ? 'DATABASE_URL' : 'DATA_DIR'}`);
    }
    await tx.insertInto('installation').values({ name: 'mode', value: mode }).execute();
    await addAccounts(tx, await hashPassword(adminPassword ?? madeUp ?? DEMO_PASSWORD));
    await addExampleTariff(tx);
    return madeUp;
  });
}

async function addAccounts(tx: Db, passwordHash: string): Promise<void> {
  const createdAtMs = Date.now();
  const addRole = (name: string, permissions: string[]): Promise<{ id: number }> =>
    tx
      .insertInto('roles')
      .values({ name, permissions: JSON.stringify(permissions), createdAtMs })
      .returning('id')
      .executeTakeFirstOrThrow();
  // An Admin holds every permission, also those that later versions add, so none is listed.
  const adminRole = await addRole(ADMIN_ROLE, []);
  await addRole(
    'Editor',
    PERMISSIONS.filter((permission) => /^(read|write):/.test(permission)),
  );

  const admin = await tx
    .insertInto('users')
    .values({ username: 'admin', passwordHash, createdAtMs })
    .returning('id')
    .executeTakeFirstOrThrow();
  await tx.insertInto('userRoles').values({ userId: admin.id, roleId: adminRole.id }).execute();
}

async function addExampleTariff(tx: Db): Promise<void> {
  const nowMs = Date.now();
  const { id: tariffId } = await tx
    .insertInto('tariffs')
    .values({
      name: '湖北居民充电桩（示例）',
      note:
        '示例：依据鄂发改价管〔2023〕320号，数据为转引，请核对后使用。' +
        " An example of Hubei's residential pile tariff, taken second-hand: check it before use.",
      isDefault: 1,
      createdAtMs: nowMs,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  const version = { tariffId, fromMs: effectiveNow(), rates: JSON.stringify(HUBEI_RATES) };
  await tx.insertInto('tariffVersions').values(version).execute();
}
