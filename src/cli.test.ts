import { once } from 'node:events';
import { createServer } from 'node:net';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { HOUR_MS } from './calendar/business-time';
import { signIn } from './contract/accounts/session';
import { listOwners } from './contract/owners/owners';
import { openDatabase } from './server/platform/db/open';
import { addPile, at, dial, ordersOf, TEST_KEY } from './server/testing/test-pile';
import { newStore, oneLine, runCommand } from './server/testing/test-process';
import { adminAt, clientOf, TEST_PASSWORD } from './server/testing/test-server';

const run = (store, ...args) => runCommand(store.location, 'serve', ...args);

test('a bad setting or a busy port gets a one-line reason', async () => {
  const store = await newStore();
  expect(await run(store, '--port', 'abc').ended).toMatchObject(oneLine('PORT is not valid'));
  expect(await run(store, '--business-time-zone', 'Mars/Base').ended).toMatchObject(oneLine('BUSINESS_TIME_ZONE'));
  const busy = createServer().listen(0, '127.0.0.1');
  await once(busy, 'listening');
  onTestFinished(() => busy.close());
  expect(await run(store, '--port', String(busy.address().port)).ended).toMatchObject(oneLine('is in use'));
  expect(await run(store, '--demo').ended).toMatchObject(oneLine('holds real data'));
}, 180_000);

test('confirmed charges outlive kill -9, once each', async () => {
  const store = await newStore();
  let server = run(store);
  let url = await server.ready;
  const password = /with the password (\S+)/.exec(server.output.stdout)[1];
  const { token } = await clientOf(() => url).call(signIn, { username: 'admin', password });
  const admin = clientOf(() => url, token);
  if (!store.location.databaseUrl) expect(await run(store).ended).toMatchObject(oneLine('Another Homepile server'));

  const CHARGES = 12;
  let confirmed = 0;
  let restarted = Promise.resolve();
  async function restart() {
    server.child.kill('SIGKILL');
    await server.ended;
    server = run(store);
    url = await server.ready;
  }

  // Like real piles, these resend only what was not confirmed. The server dies in the middle of their traffic.
  async function chargeAway(pile) {
    let link = await dial({ url }, pile);
    async function deliver(send) {
      const result = await send().catch(async () => {
        await restarted;
        link = await dial({ url }, pile);
        return send();
      });
      if (++confirmed === 100) restarted = restart();
      return result;
    }
    for (let n = 0; n < CHARGES; n++) {
      const time = (hours) => new Date(Date.parse(at('00:00')) + (n + hours) * HOUR_MS).toISOString();
      const id = await deliver(() => link.start(time(0), n * 3000));
      await deliver(() => link.sample(id, time(0.25), { value: String(n * 3000 + 1000) }));
      await deliver(() => link.stop(id, time(0.5), (n + 1) * 3000));
    }
  }

  const piles = await Promise.all(Array.from({ length: 8 }, () => addPile(admin)));
  await Promise.all(piles.map(chargeAway));
  for (const pile of piles) {
    expect(await ordersOf(admin, pile)).toMatchObject(
      Array(CHARGES).fill({ status: 'finished', energyWh: 3000, estimated: false, flags: [] }),
    );
  }
  expect(server.output.stdout).not.toContain('with the password');
}, 180_000);

test('SIGTERM answers what has arrived, and stores exactly what it confirmed', async () => {
  const store = await newStore();
  const server = run(store, '--admin-password', TEST_PASSWORD);
  const url = await server.ready;
  const admin = await adminAt(url);
  const links = await Promise.all(Array.from({ length: 8 }, async () => dial({ url }, await addPile(admin))));
  let confirmed = 0;

  const ids = await Promise.all(links.map((link) => link.start(at('10:00'), 0)));

  async function sampleAway(link, index) {
    const closed = once(link.socket, 'close');
    try {
      for (let wh = 1; ; wh++) {
        await link.sample(ids[index], at('11:00'), { value: String(wh) });
        if (++confirmed === 200) server.child.kill('SIGTERM');
      }
    } catch {
      return (await closed)[0];
    }
  }
  expect(await Promise.all(links.map(sampleAway))).toEqual(Array(8).fill(1001));
  expect(await server.ended).toMatchObject({ code: 0, stderr: '' });
  expect(server.output.stdout).not.toContain('"error"');

  const db = await openDatabase(store.location, pino({ level: 'silent' }));
  onTestFinished(() => db.destroy());
  expect(await db.selectFrom('readings').selectAll().execute()).toHaveLength(confirmed);
  expect(await db.selectFrom('piles').select('linkId').distinct().execute()).toEqual([{ linkId: null }]);
}, 180_000);

test('the log is JSON lines, with no password, key, token or phone in them', async () => {
  const server = run(await newStore(), '--admin-password', TEST_PASSWORD, '--log-level', 'debug');
  const url = await server.ready;
  const admin = await adminAt(url);
  const pile = await addPile(admin);
  await (await dial({ url }, pile)).charge(at('10:00'), at('11:00'), 1000);
  await admin.call(listOwners, { phone: '13900000001' });
  server.child.kill('SIGTERM');
  const { stdout } = await server.ended;

  const lines = stdout.split('\n').flatMap((line) => (line.startsWith('{') ? JSON.parse(line) : []));
  expect(lines).toContainEqual(
    expect.objectContaining({ level: 'info', account: 'admin', action: '/pile/doEdit', status: 200 }),
  );
  for (const secret of [TEST_PASSWORD, TEST_KEY, admin.token, '1390000']) expect(stdout).not.toContain(secret);
}, 180_000);
