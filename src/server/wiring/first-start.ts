import { addFirstAccounts } from '../features/accounts/first-accounts';
import { randomPassword, storedPassword } from '../features/accounts/passwords';
import { switchAppOn } from '../features/owner-app/rules';
import { addExampleTariff } from '../features/tariffs/example';
import type { Db } from '../platform/db/database';
import { textFact } from '../platform/db/installation';
import type { Settings } from '../platform/settings';
import { StartupError } from '../platform/startup-error';

export const DEMO_PASSWORD = '123456';

/** `demo` or `real`. A store that has neither is new. */
const storedMode = textFact('mode');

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
    const marked = await storedMode.read(tx);
    if (marked === mode) return undefined;
    if (marked) {
      const advice = demo ? 'real data, so --demo is refused' : 'demo data, so it opens only with --demo';
      throw new StartupError(`This store holds ${advice}: set another ${databaseUrl ? 'DATABASE_URL' : 'DATA_DIR'}`);
    }
    await storedMode.write(tx, mode);
    await addFirstAccounts(
      tx,
      await storedPassword(adminPassword ?? madeUp ?? DEMO_PASSWORD, 'admin', { isGiven: !!madeUp }),
    );
    await addExampleTariff(tx);
    await switchAppOn(tx);
    return madeUp;
  });
}
