import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Db } from './database';
import { isOutage } from './outage';
import { inTransaction } from './transaction';

export interface CommitOptions {
  /** For bulky work that no pile waits for: it then shares a batch only with work of the same name. */
  chore?: string | undefined;
  /**
   * The piles to whose rows the work keeps, so that other nodes may write for other piles meanwhile. Work that does not
   * say has the store to itself. It is asked as the transaction begins, so the list may grow until then.
   */
  piles?: (() => number[]) | undefined;
  /** For work that computes for seconds inside its transaction: other nodes wait, and do not take this one for frozen. */
  isLong?: boolean | undefined;
  /** How many piles' messages the work stores so far, if more can join it while it waits. */
  size?: () => number;
}

/** For work that needs no lock: it only reads, or writes rows that no work for a pile depends on. */
export const NO_PILES = { piles: (): number[] => [] };

/**
 * Runs `work` in a transaction and resolves once that is on disk.
 * `work` may be run again if its transaction or other work in its batch fails, so it must touch nothing but `tx`.
 */
export type Commit = <Result>(work: (tx: Db) => Promise<Result>, options?: CommitOptions) => Promise<Result>;

export interface GroupCommit {
  commit: Commit;
  /** Says that more work is on its way, so that the next batch waits a little for it. */
  expectMore(): void;
  /** Resolves when nothing is waiting to be stored. */
  drained(): Promise<void>;
  /** Listens for batches that were stored, or were lost to a store that is down or full. */
  onBatch(listener: BatchListener): void;
}

type BatchListener = (batch: { seconds: number; isOutage: boolean }) => void;

/** One call of `commit`. */
interface Task extends CommitOptions {
  work(tx: Db): Promise<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Bounds how long one batch keeps the event loop, and so the other sockets, waiting. */
const MAX_BATCH = 500;
const MAX_GATHER_MS = 50;
/** After a batch of this many messages the node is busy, and the next batch stays open for up to `MAX_LINGER_MS`. */
const BUSY_SIZE = 20;
const MAX_LINGER_MS = 10;

const sizeOf = (tasks: Task[]): number => tasks.reduce((sum, task) => sum + (task.size?.() ?? 0), 0);

/** Lets all the work that is waiting share one transaction, and so one wait for the disk. */
export function groupCommit(db: Db): GroupCommit {
  const waiting: Task[] = [];
  /** The waiting chores by name, in the order of their turns. */
  const chores = new Map<string, Task[]>();
  const listeners: BatchListener[] = [];
  let running: Promise<void> | undefined;
  let isMoreExpected = false;
  let lastSize = 0;

  /** One turn of the event loop lets every socket that has data add its work. */
  async function gather(): Promise<void> {
    const untilMs = performance.now() + MAX_GATHER_MS;
    do {
      isMoreExpected = false;
      await nextTurn();
    } while (isMoreExpected && waiting.length < MAX_BATCH && performance.now() < untilMs);
  }

  /** A batch costs much the same whatever its size, so a busy node waits for as long as messages keep coming. */
  async function linger(): Promise<void> {
    const untilMs = performance.now() + MAX_LINGER_MS;
    for (let size = 0; sizeOf(waiting) > size && performance.now() < untilMs; await sleep(1)) size = sizeOf(waiting);
  }

  async function drain(): Promise<void> {
    do {
      await gather();
      if (lastSize >= BUSY_SIZE) await linger();
      if (waiting.length) lastSize = sizeOf(waiting);
      await runBatch(waiting.splice(0, MAX_BATCH));
      await runOneChore();
    } while (waiting.length || chores.size);
    running = undefined;
  }

  /** Chores take turns with the other batches, so a pile waits for one chore at most, however many there are. */
  async function runOneChore(): Promise<void> {
    const [name] = chores.keys();
    if (name === undefined) return;
    // Let the last batch's replies go out first. More tasks may join the chore meanwhile.
    await nextTurn();
    const tasks = chores.get(name) ?? [];
    chores.delete(name);
    await runBatch(tasks);
  }

  async function runBatch(tasks: Task[]): Promise<void> {
    if (!tasks.length) return;
    const named = tasks.map((task) => task.piles?.());
    const pileIds = named.every((ids) => ids !== undefined) ? named.flat() : undefined;
    const results: unknown[] = [];
    let runningTask: Task | undefined;
    const beganMs = performance.now();
    const report = (isOutage: boolean): void => {
      for (const listener of listeners) listener({ seconds: (performance.now() - beganMs) / 1000, isOutage });
    };
    try {
      await inTransaction(db, { pileIds, isLong: tasks.some((task) => task.isLong) }, async (tx) => {
        results.length = 0;
        for (const task of tasks) {
          runningTask = task;
          results.push(await task.work(tx));
        }
        runningTask = undefined;
      });
      report(false);
      for (const [index, task] of tasks.entries()) task.resolve(results[index]);
    } catch (error) {
      if (!runningTask || isOutage(error)) {
        // The store itself failed, and nothing may be confirmed.
        report(true);
        for (const task of tasks) task.reject(error);
        return;
      }
      runningTask.reject(error);
      // Run the others again without the task that failed. Savepoints would avoid that, but slow down every good task.
      await runBatch(tasks.slice(0, results.length));
      await runBatch(tasks.slice(results.length + 1));
    }
  }

  return {
    commit: (work, options) =>
      new Promise((resolve, reject) => {
        const task = { ...options, work, resolve, reject };
        if (options?.chore) chores.set(options.chore, [...(chores.get(options.chore) ?? []), task]);
        else waiting.push(task);
        running ??= drain();
      }),
    onBatch: (listener) => void listeners.push(listener),
    expectMore() {
      isMoreExpected = true;
    },
    async drained() {
      while (running) await running;
    },
  };
}
