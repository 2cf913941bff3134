import { MINUTE_MS } from '../../../calendar/business-time';
import type { Text } from '../../../contract/kernel/text';
import { among } from '../db/conditions';
import type { Db } from '../db/database';
import type { Channel, Recipient } from './channel';
import { giveUpOn, isFor } from './queue';
import type { Message } from './tables';

/** The wait after each failure: ten attempts over about a day. */
const BACK_OFF_MS = [10_000, 30_000, ...[2, 10, 30, 60, 180, 360, 720].map((minutes) => minutes * MINUTE_MS)];
/** A message that was being sent when its server died is tried again after this. */
const LEASE_MS = MINUTE_MS;

interface Claim {
  recipient: Recipient;
  /** As they were before the lease. */
  messages: Message[];
}

/** Leases the messages for a recipient's next attempt, if there are any. */
export async function claimMessages(tx: Db, channel: Channel, recipientId: string): Promise<Claim | undefined> {
  const destination = { channel: channel.name, recipient: recipientId };
  const recipient = await channel.findRecipient(tx, recipientId);
  if (!recipient) {
    await giveUpOn(tx, destination, { zh: '接收方已不存在', en: 'The recipient no longer exists' });
    return undefined;
  }
  const messages = await tx
    .selectFrom('outbox')
    .selectAll()
    .where(isFor(destination))
    // A batch takes along messages that wait for a later attempt, so that none is read before an older one.
    .where('nextAtMs', '<=', recipient.maxBatch > 1 ? Number.MAX_SAFE_INTEGER : Date.now())
    .orderBy('id')
    .limit(recipient.maxBatch)
    .execute();
  if (!messages.length) return undefined;
  const ids = messages.map(({ id }) => id);
  await tx
    .updateTable('outbox')
    .set({ nextAtMs: Date.now() + LEASE_MS })
    .where(among('id', ids))
    .execute();
  return { recipient, messages };
}

/** Ends a message's lease: it is delivered, waits for its next attempt, or has failed for good. */
export async function storeAttempt(
  tx: Db,
  { eventsTriedOnce = [] }: Channel,
  { id, event, attempts, nextAtMs }: Message,
  problem: Text | undefined,
): Promise<void> {
  const row = tx.updateTable('outbox').where('id', '=', id);
  // A message that was taken along before it was due loses no attempt, or a busy hour would use up all ten.
  if (problem && (nextAtMs ?? 0) > Date.now()) {
    await row.set({ nextAtMs }).execute();
    return;
  }
  const waitMs = problem && !eventsTriedOnce.includes(event) ? BACK_OFF_MS[attempts] : undefined;
  const unsent = waitMs ? 'waiting' : 'failed';
  await row
    .set({
      attempts: attempts + 1,
      status: problem ? unsent : 'delivered',
      problem: problem ? JSON.stringify(problem) : null,
      nextAtMs: waitMs ? Date.now() + waitMs : null,
    })
    .execute();
}
