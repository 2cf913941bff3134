import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  dismissUnknownPile,
  listUnknownPiles,
  registerUnknownPile,
} from '../../../../contract/connections/unknown-piles';
import { getPile } from '../../../../contract/piles/piles';
import { login, loginReply } from '../../../../wire/ykc-messages';
import { dial, TEST_KEY } from '../../../testing/test-pile';
import { startTestServer, type TestServer } from '../../../testing/test-server';
import { openYkc } from '../../../testing/test-ykc';
import { UNKNOWN_PILES_KEPT } from './turned-away';

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer({ ykcPort: '0' });
});
afterAll(() => server.close());

const knock = (code, options) => expect(dial(server, { code }, options)).rejects.toThrow('404');
const listed = (code) => expect.poll(async () => (await server.call(listUnknownPiles, { code })).list);

test('an unregistered pile is refused, listed, and let in with its own key once registered', async () => {
  for (const attempts of [1, 2]) {
    await knock('NEW-1', { offer: ['ocpp2.0.1'] });
    await listed('NEW-1').toMatchObject([{ attempts }]);
  }
  await listed('NEW-1').toMatchObject([{ protocol: 'ocpp2.0.1', address: '127.0.0.1', hasKey: true, attempts: 2 }]);
  expect(JSON.stringify(await server.app.db.selectFrom('unknownPiles').selectAll().execute())).not.toContain(TEST_KEY);

  const saved = await server.call(registerUnknownPile, { code: 'new-1' });
  expect(saved.password).toBeUndefined();
  (await dial(server, { code: 'NEW-1' }, { offer: ['ocpp2.0.1'] })).socket.terminate();
  expect(await server.call(getPile, saved)).toMatchObject({ code: 'NEW-1', ratedKw: 7, tariffId: expect.any(Number) });
  await listed('NEW-1').toEqual([]);
});

test.each([
  ['SHORT', ['123456']],
  ['TWO-KEYS', [TEST_KEY, 'another-key-of-twenty', TEST_KEY]],
])('the key of %s is not trusted, and it gets a new one', async (code, keys) => {
  for (const [index, key] of keys.entries()) {
    await knock(code, { key });
    await listed(code).toMatchObject([{ attempts: index + 1 }]);
  }
  await listed(code).toMatchObject([{ hasKey: false, attempts: keys.length }]);
  expect((await server.call(registerUnknownPile, { code })).password).toHaveLength(20);
  await expect(dial(server, { code }, { key: keys[0] })).rejects.toThrow('401');
});

test('a YKC pile is registered the same way, and one with no protocol can only be dismissed', async () => {
  const code = '00000000000042';
  const isRefused = async () => (await (await openYkc(server, code)).ask(login, {}, loginReply)).refused;
  expect(await isRefused()).toBe(1);
  await knock('SCANNER', { offer: ['mqtt'] });
  await listed('SCANNER').toMatchObject([{ protocol: null }]);
  await server.call(registerUnknownPile, { code });
  expect(await isRefused()).toBe(0);

  expect((await server.send(registerUnknownPile, { code: 'SCANNER' })).code).toBe(409);
  await server.call(dismissUnknownPile, { code: 'SCANNER' });
  await listed('SCANNER').toEqual([]);
});

test('the list has a bound, and takes only what could be a code', async () => {
  const { turnAway } = server.fleet;
  for (const lot of ['A', 'B']) {
    turnAway({ code: '<script>', protocol: null, address: '' });
    for (let number = 0; number < 1000; number++)
      turnAway({ code: `${lot}-${number}`, protocol: 'ocpp1.6', address: '' });
    await listed(`${lot}-199`).toHaveLength(1);
  }
  expect((await server.call(listUnknownPiles, {})).total).toBe(UNKNOWN_PILES_KEPT);
});
