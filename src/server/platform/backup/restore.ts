import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { lockDataDir, openDatabase, sqliteFileIn } from '../db/open';
import { createLog } from '../monitoring/log';
import type { Settings } from '../settings';
import { StartupError } from '../startup-error';
import { copyRows } from './copy';
import { decryptFile, isEncrypted } from './encryption';
import { inScratchFolder, putInPlace, snapshot } from './store-files';
import { tablesOf } from './tables';

/** `homepile restore`. It deletes nothing: a store that it replaces is set aside, and its new name returned. */
export async function restore(
  settings: Settings,
  file: string,
  { replace = false, identity }: { replace?: boolean; identity?: string } = {},
): Promise<string | undefined> {
  if (!existsSync(file) || !(await isEncrypted(file))) return restorePlain(settings, file, replace);
  return inScratchFolder(settings.dataDir, async (folder) => {
    await decryptFile(file, join(folder, 'backup'), identity);
    return restorePlain(settings, join(folder, 'backup'), replace);
  });
}

async function restorePlain(settings: Settings, file: string, replace: boolean): Promise<string | undefined> {
  if (settings.databaseUrl) {
    await load(settings, file);
    return undefined;
  }
  const { dataDir } = settings;
  const store = sqliteFileIn(dataDir);
  const unlock = lockDataDir(dataDir);
  try {
    if (existsSync(store) && !replace) {
      throw new StartupError(
        `${dataDir} holds a store already: set another DATA_DIR, or add --replace to set it aside`,
      );
    }
    return await inScratchFolder(dataDir, async (folder) => {
      snapshot(file, sqliteFileIn(folder));
      const oldStore = existsSync(store) ? setAside(store) : undefined;
      putInPlace(sqliteFileIn(folder), store);
      return oldStore;
    });
  } finally {
    unlock();
  }
}

/** Renames a store with its write-ahead log, which may hold its newest rows and would corrupt the next store. */
function setAside(store: string): string {
  const aside = `${store}.replaced-${new Date().toISOString().replace(/\D/g, '')}`;
  for (const ending of ['', '-wal', '-shm']) if (existsSync(store + ending)) renameSync(store + ending, aside + ending);
  return aside;
}

/** `homepile copy-to-postgres`. The server must be stopped, or what it stored meanwhile would be left behind. */
export async function copyToPostgres(settings: Settings): Promise<number> {
  if (!settings.databaseUrl) throw new StartupError('Give the DATABASE_URL to copy to');
  const store = sqliteFileIn(settings.dataDir);
  if (!existsSync(store)) throw new StartupError(`There is no store in ${settings.dataDir}`);
  const unlock = lockDataDir(settings.dataDir);
  return load(settings, store).finally(unlock);
}

/** Fills an empty PostgreSQL database from an SQLite file. An older file is migrated as a copy, and stays as it is. */
function load(settings: Settings, file: string): Promise<number> {
  const log = createLog(settings);
  return inScratchFolder(settings.dataDir, async (dataDir) => {
    snapshot(file, sqliteFileIn(dataDir));
    const target = await openDatabase(settings, log);
    const source = await openDatabase({ dataDir }, log);
    try {
      const tables = await tablesOf(source);
      const count = await target.transaction().execute(async (to) => {
        if (await to.selectFrom('installation').select('name').executeTakeFirst()) {
          throw new StartupError('DATABASE_URL holds a store already: create an empty database for this one');
        }
        // Lift the timeout meant for frozen nodes: this transaction sits idle while a large source table is counted.
        await sql`set local idle_in_transaction_session_timeout = 0`.execute(to);
        return copyRows(source, to, tables);
      });

      await sql`analyze`.execute(target);
      return count;
    } finally {
      await Promise.all([source.destroy(), target.destroy()]);
    }
  });
}
