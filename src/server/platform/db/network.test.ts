import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { TLSSocket } from 'node:tls';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { getHealth } from '../../../contract/system/health';
import { addPile, at, dial, ordersOf } from '../../testing/test-pile';
import { emptyStore, startTestServer } from '../../testing/test-server';
import { groupCommit } from './group-commit';
import { openDatabase } from './open';

const POSTGRES = process.env.TEST_DATABASE_URL;
const log = pino({ level: 'silent' });

async function listen(onSocket) {
  const sockets = [];
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.push(socket.on('error', () => {}));
    onSocket(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return server.address().port;
}

/** A new database behind a proxy. `cutAt` makes one connection fail at the next message that has this text. */
async function behindProxy() {
  const store = await emptyStore();
  onTestFinished(store.remove);
  const url = new URL(store.location.databaseUrl);
  const target = { host: url.hostname, port: Number(url.port || 5432), noDelay: true };
  let cut = null;
  const port = await listen((node) => {
    const database = connect(target).on('error', () => {});
    database.pipe(node);
    node.on('close', () => database.end());
    node.on('data', (bytes) => {
      if (!cut || !bytes.includes(cut.text)) return void database.write(bytes);
      database.unpipe(node).resume();
      node.removeAllListeners('data');
      cut.fail({ node, database, bytes });
      cut = null;
    });
  });
  return {
    location: { ...store.location, databaseUrl: Object.assign(url, { host: `127.0.0.1:${port}` }).href },
    cutAt: (text, fail = () => {}) => new Promise((resolve) => (cut = { text, fail: (ends) => resolve(fail(ends)) })),
  };
}

test.skipIf(!POSTGRES)('a silent connection makes health 503, and is replaced with nothing lost', async () => {
  const { location, cutAt } = await behindProxy();
  const server = await startTestServer({ ...location, logLevel: 'silent' });
  onTestFinished(server.close);
  const pile = await addPile(server);
  const link = await dial(server, pile);
  const id = await link.start(at('19:30'), 0);

  const silenced = cutAt('pg_advisory_xact_lock');
  const stopped = link.stop(id, at('25:30'), 42_000);
  await silenced;
  expect(await server.send(getHealth)).toMatchObject({ code: 503, msg: expect.stringContaining('not completing') });
  await stopped;
  expect((await server.send(getHealth)).code).toBe(200);
  await expect.poll(() => ordersOf(server, pile)).toMatchObject([{ status: 'finished', amountFen: 2559 }]);
});

test.skipIf(!POSTGRES)('work whose commit went through unanswered is neither confirmed nor run again', async () => {
  const { location, cutAt } = await behindProxy();
  const db = await openDatabase(location, log);
  onTestFinished(() => db.destroy());
  let runs = 0;
  const stored = groupCommit(db).commit(async (tx) => {
    await tx
      .insertInto('installation')
      .values({ name: `run ${++runs}`, value: '' })
      .execute();
    cutAt('commit', ({ node, database, bytes }) => database.once('data', () => node.destroy()).write(bytes));
  });
  await expect(stored).rejects.toThrow();
  expect(await db.selectFrom('installation').select('name').execute()).toEqual([{ name: 'run 1' }]);
});

test('a self-signed certificate is refused with what to add to DATABASE_URL', async () => {
  const { location, remove } = await emptyStore('');
  onTestFinished(remove);
  const [key, cert] = ['key', 'crt'].map((name) => join(location.dataDir, name));
  const request = 'req -x509 -nodes -days 1 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=db'.split(' ');
  execFileSync('openssl', [...request, '-keyout', key, '-out', cert], { stdio: 'pipe' });
  const port = await listen((socket) =>
    socket.once('data', () => {
      // PostgreSQL's yes to a request for TLS.
      socket.write('S');
      new TLSSocket(socket, { isServer: true, key: readFileSync(key), cert: readFileSync(cert) }).on('error', () => {});
    }),
  );
  const databaseUrl = `postgres://homepile@127.0.0.1:${port}/homepile?sslmode=require`;
  await expect(openDatabase({ ...location, databaseUrl }, log)).rejects.toThrow(
    /sslrootcert=.*sslmode=no-verify.*self.signed/,
  );
});
