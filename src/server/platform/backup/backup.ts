import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isUpToDate } from '../db/migrate';
import { connectToPostgres, openDatabase, sqliteFileIn } from '../db/open';
import { createLog } from '../monitoring/log';
import type { Settings } from '../settings';
import { StartupError } from '../startup-error';
import { copyRows } from './copy';
import { inScratchFolder, putInPlace, snapshot } from './store-files';
import { tablesOf } from './tables';

/** `homepile backup`: one moment of a store of either kind, as one SQLite file. Servers may be running. */
export async function backUp(settings: Settings, file: string): Promise<void> {
  if (existsSync(file)) throw new StartupError(`${file} exists already: choose another name`);
  await inScratchFolder(dirname(file), async (folder) => {
    if (settings.databaseUrl) await dump(settings, settings.databaseUrl, folder);
    const finished = join(folder, 'backup');
    snapshot(sqliteFileIn(settings.databaseUrl ? folder : settings.dataDir), finished);
    putInPlace(finished, file);
  });
}

/** Copies a PostgreSQL store into a new SQLite one. */
async function dump(settings: Settings, databaseUrl: string, dataDir: string): Promise<void> {
  const log = createLog(settings);
  const [source, target] = [connectToPostgres(databaseUrl, log), await openDatabase({ dataDir }, log)];
  try {
    if (!(await isUpToDate(source))) {
      throw new StartupError('DATABASE_URL holds no store of this release: back up with the release that serves it');
    }
    const tables = await tablesOf(target);
    const moment = source.transaction().setIsolationLevel('repeatable read').setAccessMode('read only');
    await moment.execute((from) => target.transaction().execute((to) => copyRows(from, to, tables)));
  } finally {
    await Promise.all([source.destroy(), target.destroy()]);
  }
}
