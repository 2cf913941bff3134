import { constants, publicEncrypt } from 'node:crypto';
import { afterAll, expect, test } from 'vitest';
import { MINUTE_MS } from '../../../../calendar/business-time';
import { makeKeyPair, seal, unseal } from '../../../../contract/accounts/sealing';
import { getUserInfo, signIn } from '../../../../contract/accounts/session';
import { getPublicKey } from '../../../../contract/accounts/sign-in';
import { editUser } from '../../../../contract/accounts/users';
import { listLog } from '../../../../contract/system/system-log';
import { networkOf } from '../../../kernel/attempts';
import { readSettings } from '../../../platform/settings';
import { passTime } from '../../../testing/test-clock';
import { startTestServer, TEST_PASSWORD } from '../../../testing/test-server';
import { resetPassword } from '../reset-password';

const server = await startTestServer({ trustProxy: 'loopback' });
afterAll(server.close);

/** The addresses are only words in a header: every request goes to the test's own server. */
const tryFrom = (ip, username, password = 'a-wrong-one', to = server) =>
  to.as().send(signIn, { username, password }, { 'x-forwarded-for': ip });
const times = (count, send) => Promise.all(Array.from({ length: count }, (_, index) => send(index)));
const tally = (replies) =>
  replies.reduce((counts, { code }) => Object.assign(counts, { [code]: (counts[code] ?? 0) + 1 }), {});

test('a real name and a made-up one get the same answers: ten refusals, even all at once, and then 429', async () => {
  passTime(0);
  const { username } = await server.addUser(['Editor']);
  const told = async (name) => (await times(14, () => tryFrom('192.0.2.1', name))).sort((a, b) => a.code - b.code);
  const [real, madeUp] = [await told(username), await told('nobody-at-all')];
  expect(tally(real)).toEqual({ 401: 10, 429: 4 });
  expect(madeUp).toEqual(real);

  expect(await tryFrom('192.0.2.1', username.toUpperCase(), TEST_PASSWORD)).toMatchObject({
    code: 429,
    data: { retryAfterS: 900 },
  });
  expect((await tryFrom('192.0.2.2', username, TEST_PASSWORD)).code).toBe(200);
  expect((await tryFrom('192.0.2.1', 'admin', TEST_PASSWORD)).code).toBe(200);
  passTime(15 * MINUTE_MS);
  expect((await tryFrom('192.0.2.1', username, TEST_PASSWORD)).code).toBe(200);

  const results = (await server.call(listLog, { account: username, ip: '192.0.2.1' })).list.map(
    (line) => line.executeResult,
  );
  expect(results.sort()).toEqual(['dosAttack', ...Array(10).fill('loginFailure'), 'loginSuccess']);
});

test('right passwords are never throttled, and a disabled account is told nothing more than a wrong password is', async () => {
  const { id, username } = await server.addUser(['Editor']);
  expect(tally(await times(35, () => tryFrom('192.0.2.3', username, TEST_PASSWORD)))).toEqual({ 200: 35 });
  await server.call(editUser, { id, username, disabled: true });
  expect(await tryFrom('192.0.2.3', username, TEST_PASSWORD)).toEqual(await tryFrom('192.0.2.3', 'admin'));
});

test('one address gets 100 wrong tries over all names, and that many lines in the log, with no name that was typed', async () => {
  expect(tally(await times(104, (index) => tryFrom('192.0.2.4', `typed-password-${index}`)))).toEqual({
    401: 100,
    429: 4,
  });
  passTime(16 * MINUTE_MS);
  expect((await tryFrom('192.0.2.4', 'typed-password')).code).toBe(401);
  const { list, total } = await server.call(listLog, { ip: '192.0.2.4', executeResult: 'loginFailure' });
  expect([total, list[0].account, list[0].facts]).toEqual([100, 't****', { furtherOmitted: 'true' }]);
});

test('a name gets 30 wrong tries over all addresses, and reset-password lifts that while the server runs', async () => {
  const user = await server.addUser(['Admin']);
  const { username } = user;
  expect(tally(await times(32, (index) => tryFrom(`198.51.100.${index}`, username)))).toEqual({ 401: 30, 429: 2 });
  expect((await tryFrom('192.0.2.5', username, TEST_PASSWORD)).code).toBe(429);
  expect((await user.send(getUserInfo)).code).toBe(200);

  const { password } = await resetPassword(server.app.settings, username);
  expect((await tryFrom('192.0.2.5', username, password)).code).toBe(200);
  expect((await user.send(getUserInfo)).code).toBe(401);
  await expect(resetPassword(server.app.settings, 'root')).rejects.toThrow(/The Admins are: .*admin/);
  await expect(resetPassword(server.app.settings, username, { password: 'short' })).rejects.toThrow('6 to 128');
  await expect(
    resetPassword(readSettings({ dataDir: `${server.app.settings.dataDir}/other` }), 'admin'),
  ).rejects.toThrow('no store');
});

test('a forwarded address counts only when it is one, and comes from a trusted proxy', async () => {
  const direct = await startTestServer();
  await tryFrom('192.0.2.6', 'admin', TEST_PASSWORD, direct);
  await tryFrom('not an address', 'admin', TEST_PASSWORD);
  for (const each of [direct, server]) expect((await each.call(listLog)).list[0].ip).toBe('127.0.0.1');
  await direct.close();
  expect(() => readSettings({ trustProxy: 'true' })).toThrow('TRUST_PROXY');
});

test('an IPv6 subscriber counts as one address', () => {
  expect(['2001:db8::1', '2001:0DB8:0:0:a:b:c:d', '2001:db8:0:1::', '::ffff:192.0.2.1', '::1'].map(networkOf)).toEqual([
    '2001:db8:0:0',
    '2001:db8:0:0',
    '2001:db8:0:1',
    '192.0.2.1',
    '0:0:0:0',
  ]);
});

test('an encrypted sign-in gets a reply that only its own key opens', async () => {
  const { publicKey, mockServer } = await server.as().call(getPublicKey);
  expect(mockServer).toBe(false);
  const own = await makeKeyPair();
  const plain = Buffer.from(JSON.stringify({ username: 'admin', password: TEST_PASSWORD, replyKey: own.publicKey }));
  // By Node's other crypto interface, so that the format is checked and not only its round trip.
  const key = {
    key: Buffer.from(publicKey, 'base64'),
    format: 'der',
    type: 'spki',
    padding: constants.RSA_PKCS1_OAEP_PADDING,
    oaepHash: 'sha256',
  };
  const chunks = Array.from({ length: Math.ceil(plain.length / 117) }, (_, at) =>
    publicEncrypt(key, plain.subarray(at * 117, (at + 1) * 117)),
  );
  await server.restart();

  const reply = await server.as().call(signIn, { param: Buffer.concat(chunks).toString('base64') });
  expect(Object.keys(reply)).toEqual(['param']);
  expect(await server.as((await unseal(reply.param, own.privateKey)).token).call(getUserInfo)).toMatchObject({
    username: 'admin',
  });
  for (const param of [
    '',
    '!',
    'AAAA',
    await seal({ username: 'admin', password: TEST_PASSWORD, replyKey: 'AAAA' }, publicKey),
  ]) {
    expect(await server.as().send(signIn, { param })).toMatchObject({
      code: 400,
      msg: 'The sign-in cannot be decrypted',
    });
  }
});
