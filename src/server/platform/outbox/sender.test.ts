import { pino } from 'pino';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { emptyStore } from '../../testing/test-server';
import { groupCommit } from '../db/group-commit';
import { openDatabase } from '../db/open';
import { queueMessages } from './queue';
import { startOutbox } from './sender';

const log = pino({ level: 'silent' });
const store = await emptyStore();
const db = await openDatabase(store.location, log);
const { commit } = groupCommit(db);
afterAll(async () => {
  await db.destroy();
  await store.remove();
});

const channelOf = (name, send, pace = {}) => ({
  name,
  findRecipient: async () => ({ maxBatch: 1, pauseMs: 0, send, ...pace }),
});
const start = (...channels) => onTestFinished(startOutbox({ db, commit, log, onAttempt() {} }, channels).stop);
const queue = (channel, recipients) =>
  commit((tx) =>
    queueMessages(
      tx,
      recipients.map((recipient) => ({ channel, recipient, event: 'news' })),
      Date.now(),
    ),
  );
const stored = (channel) => () =>
  db.selectFrom('outbox').selectAll().where('channel', '=', channel).orderBy('id').execute();

test('a crowd is served a few at a time, each once, and holds up no other channel', async () => {
  let release = () => {};
  const released = new Promise((resolve) => (release = resolve));
  const reached = [];
  const crowd = Array.from({ length: 300 }, (_, index) => `owner-${index}`);
  await queue('crowd', crowd);
  async function sendSlowly([{ recipient }]) {
    reached.push(recipient);
    await released;
  }
  start(
    channelOf('crowd', sendSlowly),
    channelOf('quick', async () => {}),
  );
  onTestFinished(() => release());
  await expect.poll(() => reached).toHaveLength(32);
  await queue('quick', ['one']);
  await expect.poll(stored('quick')).toMatchObject([{ status: 'delivered' }]);
  expect(reached).toHaveLength(32);

  release();
  await expect.poll(stored('crowd')).toMatchObject(crowd.map(() => ({ status: 'delivered', attempts: 1 })));
  expect(reached.toSorted()).toEqual(crowd.toSorted());
});

test('a batch keeps its pace, and takes along an older message without using up its attempts', async () => {
  const sent = [];
  async function refuse(messages) {
    sent.push({ atMs: Date.now(), ids: messages.map(({ id }) => id) });
    return { zh: '忙', en: 'Busy' };
  }
  const [first] = await queue('chat', ['room']);
  start(channelOf('chat', refuse, { maxBatch: 10, pauseMs: 1200 }));
  await expect.poll(stored('chat')).toMatchObject([{ attempts: 1 }]);
  const [{ nextAtMs }] = await stored('chat')();
  const [second] = await queue('chat', ['room']);
  await expect.poll(stored('chat')).toMatchObject([{ attempts: 1, nextAtMs }, { attempts: 1 }]);
  expect(sent.map(({ ids }) => ids)).toEqual([[first], [first, second]]);
  expect(sent[1].atMs - sent[0].atMs).toBeGreaterThanOrEqual(1200);
});

test('a message fails for good at its tenth attempt, or when its recipient is gone', async () => {
  const [id] = await queue('deaf', ['one']);
  await commit((tx) => tx.updateTable('outbox').set({ attempts: 9 }).where('id', '=', id).execute());
  await queue('gone', ['one']);
  start(
    channelOf('deaf', async () => ({ zh: '忙', en: 'Busy' })),
    { name: 'gone', findRecipient: async () => {} },
  );
  await expect.poll(stored('deaf')).toMatchObject([{ status: 'failed', attempts: 10, nextAtMs: null }]);
  await expect.poll(stored('gone')).toMatchObject([{ status: 'failed', attempts: 0, nextAtMs: null }]);
});
