import { createHmac } from 'node:crypto';
import { readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { MINUTE_MS } from '../../../calendar/business-time';
import { getUserInfo, signIn } from '../../../contract/accounts/session';
import { getOrder } from '../../../contract/orders/orders';
import { editOwner, listOwners } from '../../../contract/owners/owners';
import { editWebhook, listDeliveries, listWebhooks } from '../../../contract/webhooks/webhooks';
import { createServer, type Server } from '../../app';
import { restore } from '../../platform/backup/restore';
import { sqliteFileIn } from '../../platform/db/open';
import { readSettings } from '../../platform/settings';
import { dial } from '../test-pile';
import { clientOf, emptyStore } from '../test-server';
import { startReceiver } from './receiver';
import { type Recording, readRecorded, releaseNames } from './recording';
import { ask, missingFrom } from './replies';
import { rowCountsOf } from './row-counts';

/** Where a later migration has put a released table's rows. */
const MOVED_TO = { webhookDeliveries: 'outbox' };

async function putStore(release, kind, { dataDir, databaseUrl }) {
  if (!databaseUrl) return writeFileSync(sqliteFileIn(dataDir), readRecorded(release, `${kind}/store.db`));
  const client = new pg.Client(databaseUrl);
  await client.connect();
  await client.query(readRecorded(release, `${kind}/store.sql`).toString()).finally(() => client.end());
}

async function restoreBackup(release, kind, settings) {
  const file = join(settings.dataDir, 'backup');
  writeFileSync(file, readRecorded(release, `${kind}/backup.db`));
  await restore(settings, file);
}

const SOURCES = [
  ['store', process.env.TEST_DATABASE_URL ? 'postgres' : 'sqlite', putStore],
  ['backup', 'sqlite', restoreBackup],
  ['backup', 'postgres', restoreBackup],
];

describe.each(releaseNames().flatMap((release) => SOURCES.map((source) => [release, ...source])))(
  'release %s: its %s, made on %s',
  (release, _source, kind, load) => {
    const recording: Recording = JSON.parse(readRecorded(release, `${kind}/recording.json`).toString());
    const as = (token) => clientOf(() => url, token);
    const admin = as(recording.tokens.admin);
    let store: Awaited<ReturnType<typeof emptyStore>>;
    let server: Server;
    let url: string;

    beforeAll(async () => {
      // The date stands at the recording's moment, so that nothing in the store ever expires.
      vi.useFakeTimers({ toFake: ['Date'], now: recording.atMs });
      store = await emptyStore();
      const settings = readSettings({ port: '0', logLevel: 'error', ...store.location });
      await load(release, kind, settings);
      server = await createServer(settings);
      url = await server.listen();
    });
    afterAll(async () => {
      await server?.close();
      await store?.remove();
      vi.useRealTimers();
    });

    /** Unlike `expect.poll`, which moves a faked date on, this leaves it standing. */
    async function eventually(check) {
      let deadlineMs: number | undefined;
      for (;;) {
        try {
          return await check();
        } catch (error) {
          // Counted from the first failure, and only there to bound a hang.
          deadlineMs ??= performance.now() + 20_000;
          if (performance.now() > deadlineMs) throw error;
          await new Promise((resolve) => setTimeout(resolve, 100));
        }
      }
    }

    // The tests that only read come first.
    test('gives every reply that the release gave', async () => {
      let unmet = recording.replies;
      // Some replies wait for the readings that the release had yet to sort in.
      await eventually(async () => {
        const missing = [];
        for (const reply of unmet) {
          missing.push(missingFrom(await ask(url, recording.tokens, reply), reply, `${reply.user} ${reply.path} `));
        }
        unmet = unmet.filter((_, index) => missing[index].length);
        expect(missing.flat()).toEqual([]);
      });
    });

    test('has lost no rows', async () => {
      const counts = await rowCountsOf(server.app.db);
      const rowsOf = (table) => (counts[table] ?? 0) + (counts[MOVED_TO[table]] ?? 0);
      expect(Object.entries(recording.rowCounts).filter(([table, count]) => rowsOf(table) < count)).toEqual([]);
    });

    test('takes the old passwords and API key, and gives a new record a new id', async () => {
      for (const [username, password] of Object.entries(recording.passwords)) {
        const { token } = await as().call(signIn, { username, password });
        expect(await as(token).call(getUserInfo)).toMatchObject({ username });
      }
      const program = as(recording.apiKey);
      const { list } = await program.call(listOwners);
      const { id } = await program.call(editOwner, { name: '新车主', phone: '13900009999' });
      expect(id).toBeGreaterThan(Math.max(...list.map((owner) => owner.id)));
    });

    test.each(recording.openCharges)(
      'lets an $protocol pile in by its old key, and bills the charge that it had open',
      async ({ code, key, protocol, stop, order }) => {
        expect(await admin.call(getOrder, { id: order.id })).toMatchObject({ endedAt: null });
        const link = await dial({ url }, { code, tag: '' }, { key, offer: [protocol] });
        onTestFinished(() => link.socket.terminate());
        await link.call(stop.action, stop.payload);
        const billed = { ...order, status: 'finished', flags: [] };
        await eventually(async () => expect(await admin.call(getOrder, { id: order.id })).toMatchObject(billed));
      },
    );

    test('sends the delivery that was waiting, signed with the old secret', async () => {
      const receiver = await startReceiver();
      onTestFinished(receiver.close);
      const [{ id, name, format }] = (await admin.call(listWebhooks)).list;
      const [waiting] = (await admin.call(listDeliveries, { status: 'waiting' })).list;
      await admin.call(editWebhook, { id, name, format, url: receiver.url });
      vi.setSystemTime(Date.parse(waiting.nextAt) + MINUTE_MS);

      const isWaiting = ({ body }) => JSON.parse(body).id === waiting.id;
      await eventually(() => expect(receiver.received.some(isWaiting)).toBe(true));
      const { headers, body } = receiver.received.find(isWaiting);
      expect(JSON.parse(body)).toMatchObject({ event: 'alarm.raised', alarm: { pileCode: 'OLD16' } });
      const signature = createHmac('sha256', recording.webhookSecret).update(
        `${headers['x-homepile-timestamp']}.${body}`,
      );
      expect(headers['x-homepile-signature']).toBe(`sha256=${signature.digest('hex')}`);
    });
  },
);

test.each(releaseNames())("the console still has every page that release %s's menu could store", (release) => {
  const recording = readRecorded(release, 'sqlite/recording.json').toString();
  const named = [...recording.matchAll(/"component":"[^"]*\/(\w+)"/g)].map(([, page]) => page);
  const pages = readdirSync('src/console/pages', { recursive: true }).map((file) => basename(file, '.tsx'));
  expect(named).toContain('PileListPage');
  expect(named.filter((page) => !pages.includes(page))).toEqual([]);
});
