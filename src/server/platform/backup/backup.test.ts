import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { sql } from 'kysely';
import { pino } from 'pino';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { editDepartment } from '../../../contract/accounts/departments';
import { uploadFile } from '../../../contract/files/files';
import { listOrders } from '../../../contract/orders/orders';
import { deleteOwners, editOwner } from '../../../contract/owners/owners';
import { search } from '../../../contract/reports/search';
import { seedDemo } from '../../demo/demo';
import { upload } from '../../testing/test-files';
import { addPile, at, dial, ordersOf } from '../../testing/test-pile';
import { newStore, oneLine, runCommand } from '../../testing/test-process';
import { startTestServer, TEST_PASSWORD } from '../../testing/test-server';
import { openDatabase, sqliteFileIn } from '../db/open';
import { tablesOf } from './tables';

const POSTGRES = process.env.TEST_DATABASE_URL;
const DONE = { code: 0, stderr: '' };
const log = pino({ level: 'silent' });
const homepile = (location, ...args) => runCommand(location, ...args).ended;

const server = await startTestServer();
afterAll(server.close);
const folder = async () => (await newStore('')).location.dataDir;

async function backUp(location = server.app.settings) {
  const file = join(await folder(), 'backup.db');
  expect(await homepile(location, 'backup', file)).toMatchObject(DONE);
  return file;
}

async function serve(location, typed = {}) {
  const started = await startTestServer({ databaseUrl: '', ...location, ...typed });
  onTestFinished(started.close);
  return started;
}

/** Every row of every table, in an order that owes nothing to the store. */
async function contentsOf(location) {
  const [db, model] = [await openDatabase(location, log), await openDatabase({ dataDir: await folder() }, log)];
  const contents = {};
  for (const { name } of await tablesOf(model)) {
    const { rows } = await sql`select * from ${sql.table(name)}`.execute(db);
    contents[name] = rows.map((row) => JSON.stringify(row)).sort();
  }
  await Promise.all([db.destroy(), model.destroy()]);
  return contents;
}

test('a backup taken while piles charge restores, whole, and goes on from there', async () => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  await link.charge(at('19:30'), at('25:30'), 42_000);
  const bytes = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
  const photo = await server.call(uploadFile, upload(bytes));
  const child = await server.call(editDepartment, { name: 'Child' });
  const parent = await server.call(editDepartment, { name: 'Parent' });
  await server.call(editDepartment, { ...child, name: 'Child', parentId: parent.id });
  const busy = await dial(server, await addPile(server));
  const gone = await server.call(editOwner, { name: 'Gone', phone: '13911110000' });
  await server.call(deleteOwners, { ids: [gone.id] });

  const openId = await busy.start(at('10:00'), 0);
  let [file, wh] = [undefined, 0];
  const taking = backUp().then((name) => (file = name));
  while (!file) await Promise.race([taking, busy.sample(openId, at('11:00'), { value: String(++wh) })]);
  expect(statSync(file).mode & 0o077).toBe(0);

  const { location } = await newStore();
  expect(await homepile(location, 'restore', file)).toMatchObject(DONE);
  const restored = await serve(location);
  expect(await ordersOf(restored, pile)).toEqual(await ordersOf(server, pile));
  expect((await restored.call(listOrders, { status: 'finished' })).totals).toEqual({
    energyWh: 42_000,
    amountFen: 2559,
  });
  expect((await restored.call(search, { keyword: pile.code })).list).toMatchObject([{ value: pile.code }]);
  expect(Buffer.from(await (await fetch(`${restored.url}/${photo.url}`)).arrayBuffer())).toEqual(bytes);
  expect((await restored.call(editOwner, { name: 'New', phone: '13911110001' })).id).toBe(gone.id + 1);
  expect(await (await dial(restored, pile)).charge(at('30:00'), at('31:00'), 1000)).toBe(openId + 1);
});

test('every row survives the way to the other store, a backup and a restore', async () => {
  const { location } = await newStore('');
  // The demo fills nearly every table, which matters when they are copied one by one.
  const filled = await startTestServer({
    ...location,
    databaseUrl: '',
    demo: !!POSTGRES,
    adminPassword: TEST_PASSWORD,
  });
  if (POSTGRES) await seedDemo(filled.app);
  await (await dial(filled, await addPile(filled))).charge(at('19:30'), at('25:30'), 42_000);
  await filled.close();
  const original = await contentsOf(location);
  expect(original.billLines.length).toBeGreaterThan(POSTGRES ? 10_000 : 2);

  let source = location;
  if (POSTGRES) {
    source = { ...(await newStore()).location, dataDir: location.dataDir };
    expect(await homepile(source, 'copy-to-postgres')).toMatchObject(DONE);
    expect(await homepile(source, 'copy-to-postgres')).toMatchObject(oneLine('holds a store already'));
  }
  const restored = { dataDir: await folder() };
  expect(await homepile(restored, 'restore', await backUp(source))).toMatchObject(DONE);
  expect(await contentsOf(restored)).toEqual(original);
}, 240_000);

test.skipIf(POSTGRES)('a restore destroys nothing', async () => {
  const file = await backUp();
  expect(await homepile(server.app.settings, 'backup', file)).toMatchObject(oneLine('exists already'));
  expect(await homepile(server.app.settings, 'restore', file, '--replace')).toMatchObject(oneLine('Another Homepile'));

  const location = { dataDir: await folder() };
  expect(await homepile(location, 'backup', `${file}2`)).toMatchObject(oneLine('There is no store'));
  await homepile(location, 'restore', file);
  const before = readFileSync(sqliteFileIn(location.dataDir));
  expect(await homepile(location, 'restore', file)).toMatchObject(oneLine('holds a store already'));
  for (const broken of ['not a store', before.subarray(0, before.length / 2)]) {
    writeFileSync(`${file}.bad`, broken);
    expect(await homepile(location, 'restore', `${file}.bad`, '--replace')).toMatchObject(
      oneLine('not a whole Homepile store'),
    );
  }
  expect(readdirSync(location.dataDir).sort()).toEqual(['homepile.db', 'server.lock']);

  const aside = /is now (.*)/.exec((await homepile(location, 'restore', file, '--replace')).stdout)[1];
  expect(readFileSync(aside).equals(before)).toBe(true);
});

test('a store or a backup from a newer release is refused untouched', async () => {
  const dataDir = await folder();
  await homepile({ dataDir }, 'restore', await backUp());
  const file = sqliteFileIn(dataDir);
  new Database(file).exec("insert into kysely_migration values ('9999-future', '2099-01-01')").close();
  const before = readFileSync(file);

  const { location } = await newStore();
  expect(await homepile(location, 'restore', file)).toMatchObject(oneLine('newer Homepile'));
  expect(existsSync(sqliteFileIn(location.dataDir))).toBe(false);
  expect(await homepile({ dataDir }, 'serve')).toMatchObject(oneLine('newer Homepile'));
  expect(readFileSync(file).equals(before)).toBe(true);
});
