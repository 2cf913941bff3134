import { setImmediate as nextTurn } from 'node:timers/promises';
import { deserialize } from 'node:v8';
import type { Worker } from 'node:worker_threads';
import {
  type CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  DummyDriver,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from 'kysely';
import { startThread } from '../threads';
import type { ReadReply } from './sqlite-reader-thread';

/** How many queries of callers run at once. */
export const SQLITE_READERS = 4;
/** One more, so that a checkpoint never waits for a query. A thread starts only when all the others are busy. */
const MAX_THREADS = SQLITE_READERS + 1;

interface Reader {
  thread: Worker;
  /** A thread answers in the order in which it was asked. */
  waiting: ((reply: ReadReply) => void)[];
}

async function unpack(chunks: Uint8Array[]): Promise<unknown[]> {
  const rows: unknown[] = [];
  for (const chunk of chunks) {
    rows.push(...deserialize(chunk));
    await nextTurn();
  }
  return rows;
}

/** Runs queries on threads of their own, so that the piles' sockets never wait for a list or a report. */
class ReaderDriver extends DummyDriver implements DatabaseConnection {
  readonly #readers = new Set<Reader>();

  constructor(private readonly file: string) {
    super();
  }

  #start(): Reader {
    const reader: Reader = {
      thread: startThread('sqlite-reader-thread', { workerData: this.file }),
      waiting: [],
    };
    reader.thread.on('message', (reply) => reader.waiting.shift()?.(reply));
    reader.thread.on('error', ({ message, code }: NodeJS.ErrnoException) => {
      this.#readers.delete(reader);
      for (const settle of reader.waiting) settle({ failure: { message, code } });
    });
    this.#readers.add(reader);
    return reader;
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    const [leastBusy] = [...this.#readers].sort((a, b) => a.waiting.length - b.waiting.length);
    const reader =
      leastBusy && (!leastBusy.waiting.length || this.#readers.size === MAX_THREADS) ? leastBusy : this.#start();
    const reply = await new Promise<ReadReply>((resolve) => {
      reader.waiting.push(resolve);
      reader.thread.postMessage({ sql, parameters });
    });
    if ('failure' in reply) throw Object.assign(new Error(reply.failure.message), { code: reply.failure.code });
    return { rows: ('rows' in reply ? reply.rows : await unpack(reply.chunks)) as Row[] };
  }

  streamQuery(): never {
    throw new Error('The reader does not stream');
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    return this;
  }

  override async destroy(): Promise<void> {
    await Promise.all([...this.#readers].map(({ thread }) => thread.terminate()));
  }
}

export function sqliteReaderDialect(file: string): Dialect {
  return {
    createDriver: () => new ReaderDriver(file),
    createAdapter: () => new SqliteAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  };
}
