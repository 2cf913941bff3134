import type { FileHandle } from 'node:fs/promises';
import { sql } from 'kysely';
import type { Logger } from 'pino';
import { type Job, repeat } from '../background';
import type { Db } from './database';
import type { GroupCommit } from './group-commit';

const EVERY_MS = 100;
/** With fewer, SQLite's own checkpoints are rare and short. */
const BUSY_COMMITS = 3;

/**
 * While SQLite is busy, copies its log into its file on other threads, which leaves the writer little to copy.
 * Closing any handle to a file drops the process's locks on it, so `file` must outlive the store's connections.
 */
export function startCheckpoints(reader: Db, file: FileHandle, { onBatch }: GroupCommit, log: Logger): Job {
  let commits = 0;
  onBatch(() => commits++);
  return repeat(log, 'checkpointing', EVERY_MS, async () => {
    const isBusy = commits >= BUSY_COMMITS;
    commits = 0;
    if (!isBusy) return;
    await sql`pragma wal_checkpoint(passive)`.execute(reader);
    // SQLite syncs the file only in a checkpoint that catches up. That is the writer's, so piles would wait for it all.
    await file.datasync();
  });
}
