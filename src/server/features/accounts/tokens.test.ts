import { afterAll, expect, test } from 'vitest';
import { DAY_MS, MINUTE_MS } from '../../../calendar/business-time';
import { listDevices, signOutDevices } from '../../../contract/accounts/profile';
import { editRole } from '../../../contract/accounts/roles';
import { changePassword, getUserInfo, refreshToken, signIn, signOut } from '../../../contract/accounts/session';
import { expireToken } from '../../../contract/showcase/token-expiry';
import { passTime } from '../../testing/test-clock';
import { startTestServer, TEST_PASSWORD } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const statusOf = async (client) => (await client.send(getUserInfo)).code;
const refreshed = async (client) => server.as((await client.call(refreshToken)).token);
const again = async ({ username }, password = TEST_PASSWORD) =>
  server.as((await server.as().call(signIn, { username, password })).token);

test('a token has an ASCII role prefix and its time, and is stored only as a hash', async () => {
  await server.call(editRole, { role: '客服' });
  const { token } = await server.addUser(['客服']);
  expect([server.token, token]).toEqual([
    expect.stringMatching(/^admin-\w{48}-\d{13}$/),
    expect.stringMatching(/^user-/),
  ]);
  expect(JSON.stringify(await server.app.db.selectFrom('tokens').selectAll().execute())).not.toContain(
    token.split('-')[1],
  );
  expect(await server.as().send(getUserInfo, {}, { authorization: token, 'accept-language': 'zh' })).toMatchObject({
    code: 401,
    msg: '令牌无效',
  });
});

test('it expires after 30 minutes, and several tabs may refresh it at once', async () => {
  const user = await server.addUser(['Editor']);
  passTime(29 * MINUTE_MS);
  expect(await statusOf(user)).toBe(200);
  passTime(2 * MINUTE_MS);
  expect(await statusOf(user)).toBe(402);

  const tabs = await Promise.all([user, user, user].map(refreshed));
  expect(await Promise.all([user, ...tabs].map(statusOf))).toEqual([402, 200, 200, 200]);
  passTime(2 * MINUTE_MS);
  expect((await user.send(refreshToken)).code).toBe(401);
  expect(await Promise.all(tabs.map(statusOf))).toEqual([200, 200, 200]);
});

test('refreshing does not carry a sign-in past 7 days', async () => {
  const user = await server.addUser(['Editor']);
  passTime(7 * DAY_MS - 5 * MINUTE_MS);
  const latest = await refreshed(user);
  expect(await statusOf(latest)).toBe(200);
  passTime(6 * MINUTE_MS);
  expect([await statusOf(latest), (await latest.send(refreshToken)).code]).toEqual([401, 401]);
});

test('signing out, even with an expired token, ends every token of that sign-in and no other', async () => {
  const user = await server.addUser(['Editor']);
  const [next, elsewhere] = [await refreshed(user), await again(user)];
  await user.call(signOut);
  expect(await Promise.all([user, next, elsewhere].map(statusOf))).toEqual([401, 401, 200]);
});

test('changing the password needs the old one, and ends the other sign-ins', async () => {
  const user = await server.addUser(['Editor']);
  const elsewhere = await again(user);
  expect((await user.send(changePassword, { oldPassword: 'not-this', password: 'the-new-one' })).code).toBe(400);
  await user.call(changePassword, { oldPassword: TEST_PASSWORD, password: 'the-new-one' });
  expect(await Promise.all([user, elsewhere].map(statusOf))).toEqual([200, 401]);
  await expect(again(user)).rejects.toThrow('401');
  expect(await statusOf(await again(user, 'the-new-one'))).toBe(200);
});

test("devices are listed, this one first, and only one's own can be signed out", async () => {
  const user = await server.addUser(['Editor']);
  const [second, third] = [await again(user), await again(user)];
  const { list } = await user.call(listDevices);
  expect(list.map(({ isCurrent, ip }) => [isCurrent, ip])).toEqual(
    [true, false, false].map((own) => [own, '127.0.0.1']),
  );
  expect((await server.send(signOutDevices, { id: list[1].id })).code).toBe(404);
  await user.call(signOutDevices, { id: list[1].id });
  expect(await Promise.all([user, second, third].map(statusOf))).toEqual([200, 200, 401]);
  await user.call(signOutDevices);
  expect(await Promise.all([user, second, server].map(statusOf))).toEqual([200, 401, 200]);
});

test("the showcase's token expires after 5 seconds", async () => {
  passTime(0);
  const user = await server.addUser(['Editor']);
  passTime(5000);
  expect((await user.send(expireToken)).code).toBe(200);
  passTime(1);
  expect(await user.send(expireToken, {}, { 'accept-language': 'zh' })).toMatchObject({ code: 402, msg: '令牌已过期' });
  expect((await (await refreshed(user)).send(expireToken)).code).toBe(200);
});
