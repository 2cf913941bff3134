import type { Text } from '../../../contract/kernel/text';
import type { Db } from '../db/database';
import type { Message } from './tables';

/** One way out of the server. A feature supplies it, and the outbox decides what is sent when. */
export interface Channel {
  /** Stored with each message, so it never changes. */
  name: string;
  /** Events whose messages fail at the first failed attempt, where others would wait for another. */
  eventsTriedOnce?: string[];
  /** Looks a recipient up before each attempt. Without one, the outbox gives up on its messages. */
  findRecipient(db: Db, recipient: string): Promise<Recipient | undefined>;
}

export interface Recipient {
  /** How many messages one `send` may be given. */
  maxBatch: number;
  /** The least time between the end of one `send` and the next. */
  pauseMs: number;
  /** Words and sends messages, oldest first. Resolves to why they were not taken, or to undefined when they were. */
  send(messages: Message[], stopping: AbortSignal): Promise<Text | undefined>;
}
