import type { FileHandle } from 'node:fs/promises';
import { sql } from 'kysely';
import type { Logger } from 'pino';
import { type Job, repeat } from '../background';
import type { Db } from './database';
import type { GroupCommit } from './group-commit';

const EVERY_MS = 100;
/** With fewer commits than this in a round, SQLite's own checkpoints are rare and short. */
const BUSY_COMMITS = 3;
/** The log is restarted at this length, before SQLite would checkpoint by itself in the middle of a commit. */
const RESTART_PAGES = 5000;
const CATCH_UP_ROUNDS = 2;

interface Connections {
  db: Db;
  reader: Db;
  /** The store's file. Close it after `db` and `reader`: closing any handle drops the process's locks on the file. */
  file: FileHandle;
}

/** Returns the length of the log, in pages. */
async function checkpoint(db: Db): Promise<number> {
  const { rows } = await sql<{ log: number }>`pragma wal_checkpoint(passive)`.execute(db);
  return rows[0]?.log ?? 0;
}

/** While SQLite is busy, copies its log into its file on other threads, which leaves the writer little to copy. */
export function startCheckpoints({ db, reader, file }: Connections, { onBatch }: GroupCommit, log: Logger): Job {
  async function checkpointOnReader(): Promise<number> {
    const pages = await checkpoint(reader);
    // Sync here. SQLite syncs only in a checkpoint that copies the whole log, which the writer runs while piles wait.
    await file.datasync();
    return pages;
  }

  let commits = 0;
  onBatch(() => commits++);
  return repeat(log, 'checkpointing', EVERY_MS, async () => {
    const isBusy = commits >= BUSY_COMMITS;
    commits = 0;
    if (!isBusy || (await checkpointOnReader()) < RESTART_PAGES) return;
    // The log restarts only once it is all copied, which only the writer can ensure. Each round leaves the writer less.
    for (let round = 0; round < CATCH_UP_ROUNDS; round++) await checkpointOnReader();
    await checkpoint(db);
  });
}
