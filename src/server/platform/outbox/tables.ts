import type { Generated } from 'kysely';
import type { JsonText } from '../db/columns';
import type { Row } from '../db/database';

interface OutboxTables {
  /** The messages that leave the server, from when they are queued until a month later. */
  outbox: {
    id: Generated<number>;
    /** The name of the `Channel` that sends it. */
    channel: string;
    /** Whom it is for, in the channel's own terms, such as a webhook's id. */
    recipient: string;
    event: string;
    /** The facts as they were when it was queued. The channel words them when it sends. */
    payload: JsonText | null;
    status: 'waiting' | 'delivered' | 'failed';
    attempts: Generated<number>;
    /** Why the latest attempt failed, in both languages. */
    problem: JsonText | null;
    createdAtMs: number;
    /** When it is next tried. Null unless it is waiting. */
    nextAtMs: number | null;
  };
}

declare module '../db/database' {
  interface Tables extends OutboxTables {}
}

export type Message = Row<'outbox'>;
