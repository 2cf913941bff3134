import { CompiledQuery, type Dialect, type Driver, PostgresAdapter, PostgresDialect } from 'kysely';
import pg from 'pg';
import type { Logger } from 'pino';
import type { Db } from './database';
import { Session } from './postgres-session';
import { startWatchdog } from './postgres-watchdog';

const CONNECT_TIMEOUT_MS = 10_000;

export function connectionOptions(url: string): pg.ClientConfig {
  const types = new pg.TypeOverrides();
  // Counts, sums and instants all fit a double exactly, and SQLite gives them as numbers too.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  return {
    connectionString: url,
    types,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: CONNECT_TIMEOUT_MS,
    fallback_application_name: 'homepile',
  };
}

export function isPostgres(db: Pick<Db, 'getExecutor'>): boolean {
  return db.getExecutor().adapter instanceof PostgresAdapter;
}

export function postgresDialect(url: string, log: Logger): Dialect {
  const pool = new pg.Pool({ ...connectionOptions(url), pipeline: true });
  // Without this listener an idle connection that drops would end the process.
  pool.on('error', (err) => log.error({ err }, 'database connection lost'));
  const watchdog = startWatchdog(connectionOptions(url), log);
  const sessions = new WeakMap<pg.PoolClient, Session>();
  let silenceAtMs = 0;

  function onSilence(): void {
    silenceAtMs = performance.now();
    log.error('a database connection went silent, and was closed');
  }

  async function acquire(): Promise<Session> {
    const client = await pool.connect();
    const session = sessions.get(client) ?? new Session(client, watchdog, onSilence);
    sessions.set(client, session);
    // What silenced one connection, such as a firewall that restarted, has probably silenced all of its age.
    if (session.openedAtMs < silenceAtMs) {
      client.release(true);
      return acquire();
    }
    try {
      await session.identify();
      return session;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  const driver: Driver = {
    async init() {},
    acquireConnection: acquire,
    async beginTransaction(session: Session, { accessMode, isolationLevel = 'read committed' }) {
      if (accessMode !== 'read only') await session.beginWriting();
      else await session.executeQuery(CompiledQuery.raw(`begin isolation level ${isolationLevel} read only`));
    },
    commitTransaction: (session: Session) => session.commit(),
    rollbackTransaction: (session: Session) => session.rollBack(),
    releaseConnection: async ({ client, isLost }: Session) => client.release(isLost),
    async destroy() {
      await pool.end();
      await watchdog.stop();
    },
  };
  return new (class extends PostgresDialect {
    override createDriver(): Driver {
      return driver;
    }
  })({ pool });
}
