import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'kysely';
import { pino } from 'pino';
import { afterAll, expect, test } from 'vitest';
import { emptyStore } from '../../testing/test-server';
import { groupCommit } from './group-commit';
import { lockDataDir, openDatabase, openReader } from './open';

const log = pino({ level: 'silent' });
const store = await emptyStore();
const db = await openDatabase(store.location, log);
afterAll(async () => {
  await db.destroy();
  await store.remove();
});

const insert = (name) => (tx) => tx.insertInto('installation').values({ name, value: '' }).execute();

test.skipIf(store.location.databaseUrl)('SQLite waits for the disk at every commit', async () => {
  expect((await sql`pragma synchronous`.execute(db)).rows).toEqual([{ synchronous: 2 }]);
  expect((await sql`pragma journal_mode`.execute(db)).rows).toEqual([{ journal_mode: 'wal' }]);
});

test('work that waits together shares a transaction', async () => {
  const { commit } = groupCommit(db);
  const transactions = await Promise.all(Array.from({ length: 50 }, () => commit(async (tx) => tx)));
  expect(new Set(transactions).size).toBe(1);
});

test('a bad job leaves nothing behind and does not sink its batch', async () => {
  const { commit } = groupCommit(db);
  const halfDone = async (tx) => {
    await insert('half')(tx);
    throw new Error('stopped');
  };
  const outcomes = await Promise.allSettled(
    [insert('a'), insert('a'), insert('b'), halfDone, insert('c')].map((work) => commit(work)),
  );
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled', 'rejected', 'fulfilled']);
  const rows = await db.selectFrom('installation').select('name').where('value', '=', '').orderBy('name').execute();
  expect(rows.map(({ name }) => name)).toEqual(['a', 'b', 'c']);
});

test('chores take turns with other work, so that it waits for one of them at most', async () => {
  const { commit } = groupCommit(db);
  const batches = new Map();
  const note = (name, options) => commit(async (tx) => batches.set(tx, [...(batches.get(tx) ?? []), name]), options);
  const late = [];
  await Promise.all([
    note('import', { chore: 'import' }),
    commit(async () => void late.push(note('late reading')), { chore: 'import' }),
    note('first price', { chore: 'pricing' }),
    note('second price', { chore: 'pricing' }),
    note('reading'),
  ]);
  await Promise.all(late);
  expect([...batches.values()]).toEqual([['reading'], ['import'], ['late reading'], ['first price', 'second price']]);
});

test('work is never dropped, in whichever turn of the event loop it comes', async () => {
  const { commit, drained } = groupCommit(db);
  const done = [];
  for (let turn = 0; turn < 60; turn++) {
    commit(async () => done.push(turn), turn % 5 ? { chore: 'pricing' } : undefined);
    await nextTurn();
  }
  await drained();
  expect(done.toSorted((a, b) => a - b)).toEqual([...Array(60).keys()]);
});

test('the reader gives a large result whole and in order', async () => {
  const reader = openReader(store.location, log);
  const { rows } = await sql`
    with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 4500)
    select n, '桩' || n as name from numbers order by n`.execute(reader);
  await reader.destroy();
  expect(rows).toEqual(Array.from({ length: 4500 }, (_, index) => ({ n: index + 1, name: `桩${index + 1}` })));
});

test('a data folder serves one server at a time', () => {
  const release = lockDataDir(store.location.dataDir);
  expect(() => lockDataDir(store.location.dataDir)).toThrow(/^Another Homepile server is using/);
  release();
  lockDataDir(store.location.dataDir)();
});

test('a store from a newer release is refused', async () => {
  await sql`insert into kysely_migration values ('9999-future', '2099-01-01')`.execute(db);
  await expect(openDatabase(store.location, log)).rejects.toThrow(/newer Homepile \(9999-future\)/);
});
