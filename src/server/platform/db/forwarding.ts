import {
  type CompiledQuery,
  type DatabaseConnection,
  DummyDriver,
  Kysely,
  PostgresQueryCompiler,
  type QueryResult,
  SqliteQueryCompiler,
} from 'kysely';
import type { Db, Tables } from './database';
import { isPostgres } from './postgres';

type Execute = <Row>(query: CompiledQuery) => Promise<QueryResult<Row>>;

class ForwardingDriver extends DummyDriver implements DatabaseConnection {
  constructor(readonly executeQuery: Execute) {
    super();
  }

  streamQuery(): never {
    throw new Error('A forwarded query does not stream');
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    return this;
  }
}

/** Speaks the SQL of `db`, but hands each query to `execute` at once. It begins no transactions. */
export function forwardingTo(db: Db, execute: Execute): Db {
  return new Kysely<Tables>({
    plugins: [...db.getExecutor().plugins],
    dialect: {
      createDriver: () => new ForwardingDriver(execute),
      createAdapter: () => db.getExecutor().adapter,
      createQueryCompiler: () => (isPostgres(db) ? new PostgresQueryCompiler() : new SqliteQueryCompiler()),
      createIntrospector: () => db.introspection,
    },
  });
}
