import type { FileHandle } from 'node:fs/promises';
import { sql } from 'kysely';
import type { Logger } from 'pino';
import { type Job, repeat } from '../background';
import type { Db } from './database';
import type { GroupCommit } from './group-commit';

const EVERY_MS = 100;
/** With fewer, SQLite's own checkpoints are rare and short. */
const BUSY_COMMITS = 3;
/** Below the length at which SQLite would checkpoint by itself, in the middle of a commit. */
const RESTART_PAGES = 5000;
const CATCH_UP_ROUNDS = 2;

interface Connections {
  db: Db;
  reader: Db;
  /** Closing any handle to a file drops the process's locks on it, so this must outlive the other two. */
  file: FileHandle;
}

/** Returns the length of the log, in pages. */
async function checkpoint(db: Db): Promise<number> {
  const { rows } = await sql<{ log: number }>`pragma wal_checkpoint(passive)`.execute(db);
  return rows[0]?.log ?? 0;
}

/** While SQLite is busy, copies its log into its file on other threads, which leaves the writer little to copy. */
export function startCheckpoints({ db, reader, file }: Connections, { onBatch }: GroupCommit, log: Logger): Job {
  async function copyAside(): Promise<number> {
    const pages = await checkpoint(reader);
    // SQLite syncs the file only in a checkpoint that catches up. That is the writer's, so piles would wait for it all.
    await file.datasync();
    return pages;
  }

  let commits = 0;
  onBatch(() => commits++);
  return repeat(log, 'checkpointing', EVERY_MS, async () => {
    const isBusy = commits >= BUSY_COMMITS;
    commits = 0;
    if (!isBusy || (await copyAside()) < RESTART_PAGES) return;
    // The log starts over only when all of it is copied, which only the writer can see to. Each round leaves it less.
    for (let round = 0; round < CATCH_UP_ROUNDS; round++) await copyAside();
    await checkpoint(db);
  });
}
