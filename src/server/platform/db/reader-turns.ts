import type { Db } from './database';
import { forwardingTo } from './forwarding';
import { isPostgres } from './postgres';
import { SQLITE_READERS } from './sqlite-reader';

/** As many as the connections in pg's pool, less one for the server's own reads. */
const POSTGRES_READERS = 9;

interface Caller {
  isHeavy: boolean;
  running: number;
  waiting: (() => void)[];
}

/** Runs a query when it is its caller's turn. */
type InTurn = <Result>(name: string, isHeavy: boolean, query: () => Promise<Result>) => Promise<Result>;

/**
 * Nobody knows beforehand which query is slow, so half of the readers are kept for callers who have none running.
 * Heavy calls get one reader for each caller, and half of them in all. They wait apart from their caller's other calls.
 */
export function takeTurns(readers: number): InTurn {
  const half = Math.floor(readers / 2);
  /** In the order in which they are served. A caller goes to the back when a query of theirs starts or ends. */
  const callers = new Map<string, Caller>();
  let [running, heavyRunning] = [0, 0];

  function mayStart(caller: Caller): boolean {
    if (!caller.waiting.length || running === readers) return false;
    if (caller.isHeavy) return !caller.running && heavyRunning < half;
    return !caller.running || running < half;
  }

  function count(caller: Caller, step: number): void {
    caller.running += step;
    running += step;
    if (caller.isHeavy) heavyRunning += step;
  }

  function startWaiting(): void {
    for (const [key, caller] of callers) {
      if (!mayStart(caller)) continue;
      count(caller, 1);
      caller.waiting.shift()?.();
      // This loop meets the caller again at the back, and may start another of their queries.
      callers.delete(key);
      callers.set(key, caller);
    }
  }

  return async (name, isHeavy, query) => {
    const key = `${isHeavy} ${name}`;
    const caller = callers.get(key) ?? { isHeavy, running: 0, waiting: [] };
    callers.set(key, caller);
    await new Promise<void>((start) => {
      caller.waiting.push(start);
      startWaiting();
    });
    try {
      return await query();
    } finally {
      count(caller, -1);
      callers.delete(key);
      if (caller.running || caller.waiting.length) callers.set(key, caller);
      startWaiting();
    }
  };
}

/** The reader as one caller may use it. */
export type ReaderFor = (caller: string, isHeavy: boolean) => Db;

/** Makes callers take turns at the reader, on either store, so that one's slow queries do not hold up another's. */
export function readerInTurns(reader: Db): ReaderFor {
  const inTurn = takeTurns(isPostgres(reader) ? POSTGRES_READERS : SQLITE_READERS);
  return (caller, isHeavy) =>
    forwardingTo(reader, (query) => inTurn(caller, isHeavy, () => reader.executeQuery<never>(query)));
}
