import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { DAY_MS } from '../../../calendar/business-time';
import { refuseNewerSqlite } from '../db/migrate';
import { StartupError } from '../startup-error';

const SCRATCH = '.homepile-';

/** A process that was killed leaves its scratch folder behind, with personal data in it. */
function removeAbandoned(parent: string): void {
  for (const name of readdirSync(parent).filter(
    (each) => each.startsWith(SCRATCH) && each.length === SCRATCH.length + 6,
  )) {
    const changedAtMs = statSync(join(parent, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - changedAtMs > DAY_MS) rmSync(join(parent, name), { recursive: true, force: true });
  }
}

/** Runs `work` with a private folder inside `parent`, for a store still being built, and then deletes the folder. */
export async function inScratchFolder<Result>(
  parent: string,
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  removeAbandoned(parent);
  const folder = mkdtempSync(join(parent, SCRATCH));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Writes one moment of a store to a new file. It only reads the store, and holds up no writer. */
export function snapshot(source: string, target: string): void {
  if (!existsSync(source)) throw new StartupError(`There is no store or backup at ${source}`);
  let database: Database.Database | undefined;
  try {
    database = new Database(source, { readonly: true });
    refuseNewerSqlite(database);
    // Create the file first: SQLite would make it readable by all, and it holds personal data.
    closeSync(openSync(target, 'wx', 0o600));
    database.prepare('vacuum into ?').run(target);
  } catch (error) {
    if (error instanceof StartupError) throw error;
    const isDamaged = error instanceof Database.SqliteError && /^SQLITE_(ERROR|NOTADB|CORRUPT)/.test(error.code);
    throw new StartupError(isDamaged ? `${source} is not a whole Homepile store` : `Cannot copy ${source}`, error);
  } finally {
    database?.close();
  }
}

/** Gives a finished file its name, so that no power cut leaves a partial one under it. */
export function putInPlace(finished: string, target: string): void {
  sync(finished, 'r+');
  renameSync(finished, target);
  // Windows cannot open a folder.
  if (process.platform !== 'win32') sync(dirname(target), 'r');
}

function sync(path: string, flags: string): void {
  const handle = openSync(path, flags);
  fsyncSync(handle);
  closeSync(handle);
}
