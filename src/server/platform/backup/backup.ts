import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isUpToDate } from '../db/migrate';
import { connectToPostgres, openDatabase, sqliteFileIn } from '../db/open';
import { createLog } from '../monitoring/log';
import type { Settings } from '../settings';
import { StartupError } from '../startup-error';
import { copyRows } from './copy';
import { encrypterFor, encryptFile } from './encryption';
import { inScratchFolder, putInPlace, snapshot } from './store-files';
import { tablesOf } from './tables';

/** `homepile backup`: one moment of a store of either kind, as one SQLite file. Servers may be running. */
export async function backUp(settings: Settings, file: string, recipient?: string): Promise<void> {
  if (existsSync(file)) throw new StartupError(`${file} exists already: choose another name`);
  const encrypter = recipient ? encrypterFor(recipient) : undefined;
  await inScratchFolder(dirname(file), async (folder) => {
    const finished = join(folder, 'backup');
    // The plain copy stays beside the store, and never touches the disk that the backups go to.
    if (encrypter)
      await inScratchFolder(settings.dataDir, async (own) =>
        encryptFile(await copyInto(settings, own), finished, encrypter),
      );
    else await copyInto(settings, folder);
    putInPlace(finished, file);
  });
}

/** Writes the store to the file `backup` in this folder, and returns its path. */
async function copyInto(settings: Settings, folder: string): Promise<string> {
  if (settings.databaseUrl) await dump(settings, settings.databaseUrl, folder);
  const copy = join(folder, 'backup');
  snapshot(sqliteFileIn(settings.databaseUrl ? folder : settings.dataDir), copy);
  return copy;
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
