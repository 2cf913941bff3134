import type { CompiledQuery, DatabaseConnection, QueryResult } from 'kysely';
import pg from 'pg';
import { beginWriting, type Locking } from './postgres-locks';
import type { Watchdog } from './postgres-watchdog';

/** More than piles' work has statements. A connection with this many prepared runs any others unprepared. */
const MAX_PREPARED = 300;

/** SQLSTATEs with which the database ends a session: shutdown or termination, and an overlong transaction. */
const SESSION_ENDED = /^(57P|25P03)/;

/** One connection of the pool. Every statement on it is watched. */
export class Session implements DatabaseConnection {
  readonly client: pg.PoolClient;
  readonly openedAtMs = performance.now();
  /** What the next writing transaction locks. */
  locking: Locking = {};
  /** Whether the connection has ended, or must not be used again. */
  isLost = false;
  readonly #watchdog: Watchdog;
  readonly #onSilence: () => void;
  readonly #statementNames = new Map<string, string>();
  #isForPiles = false;
  #pid: number | undefined;
  #isWriting = false;
  #transactionId = '';
  #isCommitSent = false;

  constructor(client: pg.PoolClient, watchdog: Watchdog, onSilence: () => void) {
    this.client = client;
    this.#watchdog = watchdog;
    this.#onSilence = onSilence;
    // Without this listener a connection that drops would end the process.
    client.on('error', () => {
      this.isLost = true;
    });
  }

  async identify(): Promise<void> {
    this.#pid ??= (await this.#send('select pg_backend_pid() as pid')).rows[0].pid;
  }

  /** Piles' work runs the same few statements all day, and planning one costs more than running it. */
  #nameFor(text: string): string | undefined {
    const names = this.#statementNames;
    if (!names.has(text) && names.size < MAX_PREPARED) names.set(text, `homepile_${names.size}`);
    return names.get(text);
  }

  async #send(text: string, values: unknown[] = []): Promise<pg.QueryResult> {
    const unwatch = this.#watchdog.watch({ pid: this.#pid, isWriting: this.#isWriting, onSilence: this.#hangUp });
    const name = this.#isWriting && this.#isForPiles && values.length ? this.#nameFor(text) : undefined;
    try {
      return await this.client.query(name ? { name, text, values } : { text, values });
    } catch (error) {
      if (error instanceof pg.DatabaseError && SESSION_ENDED.test(error.code ?? '')) this.isLost = true;
      // The driver's own stack shows only the socket.
      if (error instanceof Error) error.stack += `\n${new Error('sent from').stack}`;
      throw error;
    } finally {
      unwatch();
    }
  }

  /** Fails the statement that is waiting. */
  readonly #hangUp = (): void => {
    this.isLost = true;
    this.#onSilence();
    // `end` would wait for the answers that are due.
    this.client.connection.stream.destroy();
  };

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    const { command, rowCount, rows = [] } = await this.#send(sql, [...parameters]);
    const isWrite = command === 'INSERT' || command === 'UPDATE' || command === 'DELETE';
    return isWrite ? { rows, numAffectedRows: BigInt(rowCount ?? 0) } : { rows };
  }

  streamQuery(): never {
    throw new Error('On PostgreSQL, declare a cursor instead of streaming');
  }

  async beginWriting(): Promise<void> {
    const { locking } = this;
    this.locking = {};
    this.#isCommitSent = false;
    this.#isForPiles = !!locking.pileIds?.length;
    const statements = beginWriting(locking);
    this.#isWriting = true;
    try {
      const results = (await this.#send(statements)) as unknown as pg.QueryResult[];
      this.#transactionId = results.at(-1)?.rows[0].id;
    } catch (error) {
      // Kysely rolls back only what has begun without an error, but a failed wait for a lock leaves a transaction open.
      await this.rollBack();
      throw error;
    }
  }

  async commit(): Promise<void> {
    this.#isCommitSent = !this.isLost;
    const { command } = await this.#send('commit');
    this.#isWriting = false;
    if (command === 'ROLLBACK') throw new Error('The transaction was rolled back, because a statement in it failed');
  }

  /** It never throws, which would hide why the transaction failed. Closing the connection rolls back too. */
  async rollBack(): Promise<void> {
    try {
      if (!this.isLost) await this.#send('rollback');
    } catch {
      this.isLost = true;
    }
    this.#isWriting = false;
  }

  /** Whether the connection was lost, and its last transaction is sure to have stored nothing. */
  async wasInterrupted(): Promise<boolean> {
    return this.isLost && (!this.#isCommitSent || this.#watchdog.wasRolledBack(this.#transactionId));
  }
}
