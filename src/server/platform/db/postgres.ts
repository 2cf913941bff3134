import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  PostgresAdapter,
  PostgresDialect,
  PostgresDriver,
  type TransactionSettings,
} from 'kysely';
import pg from 'pg';
import type { Db } from './database';

const CONNECT_TIMEOUT_MS = 10_000;

/** The first key of each of our advisory locks. */
export const LOCKS = { writer: 48_001, leader: 48_002, node: 48_003 };

/**
 * One writer at a time, over all nodes, as on SQLite: so a rule that reads and then writes needs no locks of its own.
 * A node that hangs while it holds the lock loses it after 30 s. A commit waits for the disk even on a database that
 * has `synchronous_commit` off.
 */
const BEGIN_WRITING = CompiledQuery.raw(`
  begin isolation level read committed;
  set local idle_in_transaction_session_timeout = '30s';
  select set_config('synchronous_commit', 'on', true) where current_setting('synchronous_commit') = 'off';
  select pg_advisory_xact_lock(${LOCKS.writer}, 0)`);

class OneWriterDriver extends PostgresDriver {
  override async beginTransaction(connection: DatabaseConnection, settings: TransactionSettings): Promise<void> {
    if (settings.accessMode === 'read only') await super.beginTransaction(connection, settings);
    else await connection.executeQuery(BEGIN_WRITING);
  }
}

const statementNames = new Map<string, string>();

/** Has each connection parse this SQL once, and lets it reuse the plan. */
export function keepPrepared(sql: string): void {
  if (!statementNames.has(sql)) statementNames.set(sql, `homepile_${statementNames.size}`);
}

/** Kysely has no way to name a statement, so the client does it. */
function nameStatements(client: pg.PoolClient): void {
  const query = client.query.bind(client) as (...args: unknown[]) => unknown;
  const naming = (text: string, ...rest: unknown[]): unknown => {
    const name = statementNames.get(text);
    return query(name ? { name, text } : text, ...rest);
  };
  client.query = naming as pg.PoolClient['query'];
}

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

export function postgresDialect(url: string, onError: (error: Error) => void): Dialect {
  const pool = new pg.Pool(connectionOptions(url));
  // Without these listeners a connection that drops would end the process. One in use fails its next query.
  pool.on('error', onError).on('connect', (client) => client.on('error', () => {}));
  pool.on('connect', nameStatements);
  return new (class extends PostgresDialect {
    override createDriver(): Driver {
      return new OneWriterDriver({ pool });
    }
  })({ pool });
}

export function isPostgres(db: Pick<Db, 'getExecutor'>): boolean {
  return db.getExecutor().adapter instanceof PostgresAdapter;
}
