import { setMaxListeners } from 'node:events';
import type { Logger } from 'pino';
import { DAY_MS, HOUR_MS } from '../../../calendar/business-time';
import { type Job, repeat, together } from '../background';
import type { Db } from '../db/database';
import { type Commit, NO_PILES } from '../db/group-commit';
import { claimMessages, storeAttempt } from './attempts';
import type { Channel } from './channel';

interface Deps {
  db: Db;
  commit: Commit;
  log: Logger;
  /** Called once the outcome of an attempt is stored. */
  onAttempt(): void;
}

const POLL_MS = 500;
/** For each channel, so that a flood on one holds up no other. */
const MAX_RECIPIENTS_AT_ONCE = 32;
const KEPT_MS = 30 * DAY_MS;

/** Delivers the stored messages, each at least once, and deletes old ones. One node runs it. */
export function startOutbox(deps: Deps, channels: Channel[]): Job {
  return together(
    ...channels.map((channel) => startSender(deps, channel)),
    repeat(deps.log, 'dropping old messages', HOUR_MS, () =>
      deps.commit(
        (tx) =>
          tx
            .deleteFrom('outbox')
            .where('createdAtMs', '<', Date.now() - KEPT_MS)
            .execute(),
        NO_PILES,
      ),
    ),
  );
}

/** Recipients are served side by side, each at its own pace, so a slow one takes up only its own place. */
function startSender({ db, commit, log, onAttempt }: Deps, channel: Channel): Job {
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  /** Recipients that have a message due, and wait for a place among those being served. */
  const inLine = new Set<string>();
  const serving = new Map<string, Promise<void>>();
  const pausedUntilMs = new Map<string, number>();

  /** Returns whether the recipient took something, and may be sent more at once. */
  async function sendNext(recipientId: string): Promise<boolean> {
    const claim = await commit((tx) => claimMessages(tx, channel, recipientId));
    if (!claim || stopping.signal.aborted) return false;
    const { recipient, messages } = claim;
    const problem = await recipient.send(messages, stopping.signal);
    await commit(async (tx) => {
      for (const message of messages) await storeAttempt(tx, channel, message, problem);
    });
    onAttempt();
    if (recipient.pauseMs) pausedUntilMs.set(recipientId, Date.now() + recipient.pauseMs);
    return !problem && !recipient.pauseMs;
  }

  async function serve(recipientId: string): Promise<void> {
    try {
      while ((await sendNext(recipientId)) && !stopping.signal.aborted);
    } catch (err) {
      // The recipient is left out of the log, because it may be a phone number.
      log.error({ err, channel: channel.name }, 'sending a message failed');
    }
    serving.delete(recipientId);
    fillPlaces();
  }

  function fillPlaces(): void {
    for (const recipientId of inLine) {
      if (serving.size >= MAX_RECIPIENTS_AT_ONCE || stopping.signal.aborted) return;
      inLine.delete(recipientId);
      serving.set(recipientId, serve(recipientId));
    }
  }

  const polling = repeat(log, `looking for ${channel.name} messages`, POLL_MS, async () => {
    for (const [recipientId, untilMs] of pausedUntilMs) if (untilMs <= Date.now()) pausedUntilMs.delete(recipientId);
    // While some are still in line every place is taken, so a long line is read only once.
    if (inLine.size) return;
    for (const { recipient } of await dueRecipients(db, channel)) {
      if (!serving.has(recipient) && !pausedUntilMs.has(recipient)) inLine.add(recipient);
    }
    fillPlaces();
  });

  return {
    async stop() {
      stopping.abort();
      await polling.stop();
      await Promise.all(serving.values());
    },
  };
}

function dueRecipients(db: Db, { name }: Channel): Promise<{ recipient: string }[]> {
  return db
    .selectFrom('outbox')
    .select('recipient')
    .distinct()
    .where('channel', '=', name)
    .where('nextAtMs', '<=', Date.now())
    .execute();
}
