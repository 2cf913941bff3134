import { serialize } from 'node:v8';
import { parentPort, workerData } from 'node:worker_threads';
import Database from 'better-sqlite3';
import { inChunks } from './chunks';
import { statementsOf } from './prepared';

/** The main thread does nothing else while it unpacks a message, so many rows go in chunks that it can space out. */
const CHUNK_ROWS = 2000;

export type ReadReply =
  { rows: unknown[] } | { chunks: Uint8Array[] } | { failure: { message: string; code: string | undefined } };

const database = new Database(workerData, { fileMustExist: true });
// Unlike opening the file read-only, query_only still allows checkpoints.
database.pragma('query_only = ON');
database.pragma('synchronous = FULL');
const prepare = statementsOf(database);

function read(sql: string, parameters: unknown[]): ReadReply {
  try {
    const rows = prepare(sql).all(parameters);
    return rows.length <= CHUNK_ROWS ? { rows } : { chunks: [...inChunks(rows, CHUNK_ROWS)].map(serialize) };
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    return { failure: { message, code } };
  }
}

parentPort?.on('message', ({ sql, parameters }) => parentPort?.postMessage(read(sql, parameters)));
