import type { Expression, SqlBool } from 'kysely';
import type { Text } from '../../../contract/kernel/text';
import { inChunks } from '../db/chunks';
import { allOf, equals } from '../db/conditions';
import type { Db } from '../db/database';
import type { Message } from './tables';

/** One recipient of one channel. */
export type Destination = Pick<Message, 'channel' | 'recipient'>;

export interface NewMessage extends Destination {
  event: string;
  payload?: object;
}

export function isFor({ channel, recipient }: Destination): Expression<SqlBool> {
  return allOf(equals('channel', channel), equals('recipient', recipient));
}

/** Stores messages and returns their ids. The sender takes them from there, across restarts. */
export async function queueMessages(tx: Db, messages: NewMessage[], atMs: number): Promise<number[]> {
  const due = { status: 'waiting', createdAtMs: atMs, nextAtMs: atMs } as const;
  const ids: number[] = [];
  for (const chunk of inChunks(messages)) {
    const rows = chunk.map(({ payload, ...rest }) => ({
      ...rest,
      ...due,
      payload: payload ? JSON.stringify(payload) : null,
    }));
    for (const { id } of await tx.insertInto('outbox').values(rows).returning('id').execute()) ids.push(id);
  }
  return ids;
}

/** Makes a waiting or failed message due. Its count of attempts goes on from where it was. */
export async function retryMessage(tx: Db, id: number, atMs: number): Promise<void> {
  await tx.updateTable('outbox').set({ status: 'waiting', nextAtMs: atMs }).where('id', '=', id).execute();
}

/** Marks a recipient's waiting messages as failed. */
export async function giveUpOn(tx: Db, destination: Destination, problem: Text): Promise<void> {
  await tx
    .updateTable('outbox')
    .set({ status: 'failed', nextAtMs: null, problem: JSON.stringify(problem) })
    .where(isFor(destination))
    .where('status', '=', 'waiting')
    .execute();
}

/** Call this when deleting a recipient: no foreign key ties messages to it. */
export async function deleteMessagesFor(tx: Db, destination: Destination): Promise<void> {
  await tx.deleteFrom('outbox').where(isFor(destination)).execute();
}
