import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Kysely, sql } from 'kysely';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { newStore, runCommand } from '../../../testing/test-process';
import { queueMessages } from '../../outbox/queue';
import { migrate } from '../migrate';
import { connectToPostgres, openDatabase, sqliteFileIn } from '../open';
import { sqliteDialect } from '../sqlite';

const log = pino({ level: 'silent' });
const [alarm, problem] = ['{"pileCode":"A1"}', '{"zh":"忙","en":"Busy"}'];
const DELIVERIES = [
  { event: 'alarm.raised', alarm, status: 'delivered', attempts: 1, problem: null, createdAtMs: 10, nextAtMs: null },
  { event: 'test', alarm: null, status: 'failed', attempts: 1, problem, createdAtMs: 20, nextAtMs: null },
  { event: 'alarm.cleared', alarm, status: 'waiting', attempts: 3, problem, createdAtMs: 30, nextAtMs: 40 },
];

/** A store from before the outbox. It has given out `given` ids, of which only the first `kept` still have a row. */
async function fillOldStore({ dataDir, databaseUrl }, given, kept) {
  mkdirSync(dataDir, { recursive: true });
  const db = databaseUrl
    ? connectToPostgres(databaseUrl, log)
    : new Kysely({ dialect: sqliteDialect(sqliteFileIn(dataDir)) });
  await migrate(db, databaseUrl ? 'postgres' : 'sqlite', '0011-short-searches');
  await sql`insert into webhooks (id, "createdAtMs", name, format, "urlSecret") values (7, 0, 'A', 'plain', '')`.execute(
    db,
  );
  for (let index = 0; index < given; index++) {
    await db
      .insertInto('webhookDeliveries')
      .values({ ...DELIVERIES[index % 3], webhookId: 7 })
      .execute();
  }
  await db.deleteFrom('webhookDeliveries').where('id', '>', kept).execute();
  await db.destroy();
}

async function expectMoved(location, given, kept) {
  const db = await openDatabase(location, log);
  onTestFinished(() => db.destroy());
  const destination = { channel: 'webhook', recipient: '7' };
  expect(await db.selectFrom('outbox').selectAll().orderBy('id').execute()).toEqual(
    DELIVERIES.slice(0, kept).map(({ alarm: payload, ...rest }, index) => ({
      ...rest,
      ...destination,
      payload,
      id: index + 1,
    })),
  );
  expect(await queueMessages(db, [{ ...destination, event: 'test' }], 0)).toEqual([given + 1]);
  await expect(db.selectFrom('webhookDeliveries').selectAll().execute()).rejects.toThrow(/webhookDeliveries/);
}

test.each([
  [5, 3],
  [2, 0],
  [0, 0],
])('deliveries move to the outbox, and no id comes twice (%i given, %i kept)', async (given, kept) => {
  const { location } = await newStore();
  await fillOldStore(location, given, kept);
  await expectMoved(location, given, kept);
});

test('a backup from before the outbox restores, and its ids outlive another backup', async () => {
  const [old, first, second] = [await newStore(''), await newStore(), await newStore()].map(({ location }) => location);
  await fillOldStore(old, 5, 3);
  const [oldFile, newFile] = [join(old.dataDir, 'old.db'), join(old.dataDir, 'new.db')];
  const succeeds = async (...command) => expect(await runCommand(...command).ended).toMatchObject({ code: 0 });
  await succeeds(old, 'backup', oldFile);
  await succeeds(first, 'restore', oldFile);
  await (await openDatabase(first, log)).destroy();
  await succeeds(first, 'backup', newFile);
  await succeeds(second, 'restore', newFile);
  await expectMoved(second, 5, 3);
}, 60_000);
