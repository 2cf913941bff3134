import pg from 'pg';
import type { Logger } from 'pino';
import { LOCKS } from './postgres-locks';

const LOOK_EVERY_MS = 100;
/** How long a statement may go unanswered before the watchdog asks why. */
const WRITE_OVERDUE_MS = 200;
const READ_OVERDUE_MS = 1000;
/** A transaction that blocks another and has waited this long for its own node is taken for frozen. */
const FROZEN_MS = 500;
/** A connection is silent when the database has had no statement from it for this long, though one was sent. */
const SILENT_MS = 5000;
/** The same, where a slow network could be the reason: a statement or its answer is under way, or nobody answers. */
const STUCK_MS = 15_000;
const ANSWER_MS = 2000;

/**
 * Ends the frozen transactions for which the sessions $1 wait, directly or behind others in a lock's queue. Only our
 * own batches hold the `interruptible` lock, so neither a migration nor another program's session is ever ended.
 */
const END_FROZEN = `
  with recursive blockers (pid) as (
    select unnest(pg_blocking_pids(pid)) from unnest($1::int[]) as pid
    union select unnest(pg_blocking_pids(pid)) from blockers
  )
  select pid, pg_terminate_backend(pid) from pg_stat_activity
  where pid in (select pid from blockers) and datname = current_database()
    and pid in (select pid from pg_locks where locktype = 'advisory' and classid = ${LOCKS.interruptible})
    and wait_event_type = 'Client' and state_change < clock_timestamp() - interval '${FROZEN_MS} ms'`;

const ACTIVITY = 'select pid, state, wait_event_type as "waitsFor" from pg_stat_activity where pid = any($1)';

interface Activity {
  pid: number;
  state: string | null;
  waitsFor: string | null;
}

/** A statement that has been sent. */
interface Pending {
  /** Of its session on the database. Unknown for a connection's first statement. */
  pid: number | undefined;
  isWriting: boolean;
  onSilence(): void;
}

type Watched = Pending & { sentAtMs: number; quietSinceMs?: number | undefined };

export interface Watchdog {
  /** Watches a statement until the returned function is called. */
  watch(pending: Pending): () => void;
  /** Whether the database knows for sure that this transaction stored nothing. */
  wasRolledBack(transactionId: string): Promise<boolean>;
  stop(): Promise<void>;
}

/**
 * Finds out, over a connection of its own, why a statement is overdue. It ends a frozen node's transaction that is in
 * the way, and reports a connection that has gone silent. A statement that is merely slow may take as long as it needs.
 */
export function startWatchdog(options: pg.ClientConfig, log: Logger): Watchdog {
  const pool = new pg.Pool({ ...options, max: 1, query_timeout: ANSWER_MS, connectionTimeoutMillis: ANSWER_MS });
  // A lost connection is replaced at the next look.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  const watched = new Set<Watched>();
  let timer: NodeJS.Timeout | undefined;

  function lookSoon(): void {
    timer ??= setTimeout(async () => {
      await look().catch((err) => log.warn({ err }, 'could not end the transaction of a frozen node'));
      timer = undefined;
      if (watched.size) lookSoon();
    }, LOOK_EVERY_MS).unref();
  }

  async function look(): Promise<void> {
    const overdue = [...watched].filter(
      ({ sentAtMs, isWriting }) => performance.now() - sentAtMs > (isWriting ? WRITE_OVERDUE_MS : READ_OVERDUE_MS),
    );
    if (!overdue.length) return;
    let sessions: Activity[];
    try {
      sessions = (await pool.query<Activity>(ACTIVITY, [overdue.map(({ pid }) => pid)])).rows;
    } catch (error) {
      // A database that refuses one more connection may still be working on the statements.
      for (const each of overdue) allowQuiet(each, error instanceof pg.DatabaseError ? undefined : STUCK_MS);
      return;
    }
    for (const each of overdue) {
      allowQuiet(each, each.pid ? quietLimitMs(sessions.find(({ pid }) => pid === each.pid)) : STUCK_MS);
    }
    const blocked = sessions.filter(({ waitsFor }) => waitsFor === 'Lock').map(({ pid }) => pid);
    if (!blocked.length) return;
    const { rows } = await pool.query(END_FROZEN, [blocked]);
    for (const { pid } of rows) log.warn({ backendPid: pid }, 'ended the transaction of a node that stood still');
  }

  /** Without a limit, the database is at work on the statement. */
  function allowQuiet(statement: Watched, limitMs: number | undefined): void {
    if (limitMs === undefined) {
      statement.quietSinceMs = undefined;
      return;
    }
    statement.quietSinceMs ??= performance.now();
    if (performance.now() - statement.quietSinceMs > limitMs && watched.delete(statement)) statement.onSilence();
  }

  return {
    watch(pending) {
      const statement = { ...pending, sentAtMs: performance.now() };
      watched.add(statement);
      lookSoon();
      return () => void watched.delete(statement);
    },
    wasRolledBack: (transactionId) =>
      pool.query('select pg_xact_status($1) as status', [transactionId]).then(
        ({ rows }) => rows[0].status === 'aborted',
        () => false,
      ),
    async stop() {
      clearTimeout(timer);
      await pool.end();
    },
  };
}

function quietLimitMs(session: Activity | undefined): number | undefined {
  if (!session || session.state?.startsWith('idle')) return SILENT_MS;
  return session.waitsFor === 'Client' ? STUCK_MS : undefined;
}
