import { once } from 'node:events';
import { sql } from 'kysely';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { editOwner, listOwners } from '../../../contract/owners/owners';
import { getPile } from '../../../contract/piles/piles';
import { getHealth } from '../../../contract/system/health';
import { addPile, at, dial, ordersOf } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const POSTGRES = process.env.TEST_DATABASE_URL;

async function charging() {
  const server = await startTestServer({ logLevel: 'silent' });
  onTestFinished(server.close);
  const pile = await addPile(server);
  const link = await dial(server, pile);
  const health = async () => (await server.as(undefined).send(getHealth)).code;
  return { server, pile, link, health, id: await link.start(at('19:30'), 0) };
}

test.skipIf(POSTGRES)('with the disk full nothing is confirmed, health says so, and service resumes', async () => {
  const { server, pile, link, health, id } = await charging();
  const limitPages = (count) => sql.raw(`pragma max_page_count = ${count}`).execute(server.app.db);
  // It cannot be set below the present size, so this leaves no room to grow.
  await limitPages(1);
  const transactionData = Array.from({ length: 2000 }, (_, wh) => ({
    timestamp: new Date(Date.parse(at('21:00')) + wh * 1000).toISOString(),
    sampledValue: [{ value: String(12_001 + wh) }],
  }));
  await expect(link.stop(id, at('25:30'), 42_000, { transactionData })).rejects.toThrow('InternalError');
  expect(await server.send(getHealth)).toMatchObject({ code: 503, msg: expect.stringContaining('disk may be full') });
  expect(await ordersOf(server, pile)).toMatchObject([{ status: 'charging' }]);

  await limitPages(1_000_000);
  await expect.poll(health).toBe(200);
  await link.stop(id, at('25:30'), 42_000);
  expect(await ordersOf(server, pile)).toMatchObject([{ status: 'finished', amountFen: 2559 }]);
});

test.skipIf(!POSTGRES)('with the database down nothing is confirmed, health says so, and service resumes', async () => {
  const { server, pile, link, health, id } = await charging();
  const stayer = await addPile(server);
  await (await dial(server, stayer)).call('Heartbeat', {});
  const name = new URL(server.app.settings.databaseUrl).pathname.slice(1);
  const control = new pg.Client(POSTGRES);
  await control.connect();
  onTestFinished(() => control.end());

  await control.query(`alter database ${name} allow_connections false`);
  await control.query('select pg_terminate_backend(pid, 10000) from pg_stat_activity where datname = $1', [name]);
  await expect(link.sample(id, at('21:30'), { value: '14000' })).rejects.toThrow('InternalError');
  // A second error could be the one after which the charger throws its message away.
  const closed = once(link.socket, 'close');
  await expect(link.stop(id, at('25:30'), 42_000)).rejects.toThrow('closed');
  expect((await closed)[0]).toBe(1013);
  await expect(dial(server, pile)).rejects.toThrow('503');
  expect(await health()).toBe(503);
  expect((await server.send(editOwner, { name: 'Lost', phone: '13911110000' })).code).toBe(503);

  await control.query(`alter database ${name} allow_connections true`);
  await expect.poll(health).toBe(200);
  const onlineOf = async (each) => (await server.call(getPile, each)).online;
  await expect.poll(() => Promise.all([pile, stayer].map(onlineOf))).toEqual([false, true]);
  await (await dial(server, pile)).stop(id, at('25:30'), 42_000);
  expect(await ordersOf(server, pile)).toMatchObject([{ status: 'finished', amountFen: 2559 }]);
  expect((await server.call(listOwners, { name: 'Lost' })).total).toBe(0);
});
