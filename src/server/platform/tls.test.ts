import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { connect } from 'node:tls';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { createServer } from '../app';
import { hashPileKey } from '../features/piles/keys';
import { TEST_KEY } from '../testing/test-pile';
import { emptyStore } from '../testing/test-server';
import { readSettings } from './settings';
import { tlsOptionsOf } from './tls';

let [store, server, url, ca] = [];
const file = (name) => join(store.location.dataDir, name);

beforeAll(async () => {
  store = await emptyStore();
  const kinds = { ec: ['ec', '-pkeyopt', 'ec_paramgen_curve:P-256'], rsa: ['rsa:2048'] };
  for (const [name, kind] of Object.entries(kinds)) {
    const subject = ['-subj', `/CN=${name}`, '-addext', 'subjectAltName=IP:127.0.0.1'];
    const files = ['-keyout', file(`${name}.key`), '-out', file(`${name}.crt`)];
    execFileSync('openssl', ['req', '-x509', '-nodes', '-days', '1', '-newkey', ...kind, ...subject, ...files], {
      stdio: 'pipe',
    });
  }
  const both = (ending) => Object.keys(kinds).map((name) => file(`${name}.${ending}`));
  ca = both('crt').map((path) => readFileSync(path));
  server = await createServer(
    readSettings({ ...store.location, port: '0', tlsCert: both('crt').join(), tlsKey: both('key').join() }),
  );
  url = new URL(await server.listen());
});

afterAll(async () => {
  await server.close();
  await store.remove();
});

async function handshake(options) {
  const socket = connect({ host: url.hostname, port: Number(url.port), ca, ...options });
  await once(socket, 'secureConnect');
  const { name } = socket.getCipher();
  socket.destroy();
  return name;
}

test('the API is on https, and piles on wss', async () => {
  const [response] = await once(get(new URL('/api/health', url), { ca, agent: false }), 'response');
  expect(response.resume().statusCode).toBe(200);

  const pile = { code: 'TLS-1', protocol: 'ocpp2.0.1', ratedW: 7000, keyHash: hashPileKey(TEST_KEY), createdAtMs: 0 };
  await server.app.commit((tx) => tx.insertInto('piles').values(pile).execute());
  const socket = new WebSocket(`wss://${url.host}/ocpp/TLS-1`, 'ocpp2.0.1', { ca, auth: `TLS-1:${TEST_KEY}` });
  await once(socket, 'open');
  socket.send('[2,"1","Heartbeat",{}]');
  expect(String(await once(socket, 'message'))).toContain('currentTime');
  await expect(fetch(`http://${url.host}/api/health`)).rejects.toThrow();
});

test.each(['ECDHE-ECDSA-AES128-GCM-SHA256', 'ECDHE-ECDSA-AES256-GCM-SHA384', 'AES128-GCM-SHA256', 'AES256-GCM-SHA384'])(
  'the suite %s of security profile 2 is taken',
  async (ciphers) => {
    expect(await handshake({ ciphers, maxVersion: 'TLSv1.2' })).toBe(ciphers);
  },
);

test('TLS 1.3 is taken, and 1.1 is not', async () => {
  expect(await handshake({ minVersion: 'TLSv1.3' })).toMatch(/^TLS_/);
  const old = { minVersion: 'TLSv1', maxVersion: 'TLSv1.1', ciphers: 'DEFAULT@SECLEVEL=0' };
  await expect(handshake(old)).rejects.toThrow(/alert protocol version/);
});

test('wrong files stop the start, with the reason', () => {
  const withKey = (name) => () => tlsOptionsOf({ tlsCert: [file('ec.crt')], tlsKey: name && [file(name)] });
  expect(withKey(undefined)).toThrow('go together');
  expect(withKey('nothing.key')).toThrow('ENOENT');
  expect(withKey('ec.crt')).toThrow('must be PEM files');
  expect(withKey('rsa.key')).toThrow('must be PEM files');
});
