import type { Kysely, Selectable } from 'kysely';

/** Each feature adds its own, in its `tables.ts`. */
export interface Tables {
  /** Facts about this installation, such as whether it is a demo. */
  installation: { name: string; value: string };
}

/** The store, or a transaction on it. Inside a transaction use only that: on SQLite a query on the store would hang. */
export type Db = Kysely<Tables>;

export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;

export type DialectName = 'sqlite' | 'postgres';
