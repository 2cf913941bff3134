import { afterEach, beforeEach, expect, test } from 'vitest';
import { DAY_MS, MINUTE_MS } from '../../../../calendar/business-time';
import { editApiKey } from '../../../../contract/accounts/api-keys';
import { listNotices } from '../../../../contract/accounts/notices';
import { editRole } from '../../../../contract/accounts/roles';
import { stopTotp } from '../../../../contract/accounts/second-factor';
import {
  editSecurityPolicy,
  getSecurityConcerns,
  getSecurityPolicy,
  previewSecurityPolicy,
  strictPolicy,
} from '../../../../contract/accounts/security-policy';
import { changePassword, getUserInfo, refreshToken, signIn } from '../../../../contract/accounts/session';
import { register } from '../../../../contract/accounts/sign-in';
import { editUser, listUsers, resetUserPassword, unlockUser } from '../../../../contract/accounts/users';
import { IDLE_HEADER } from '../../../../contract/kernel/endpoint';
import { listPiles } from '../../../../contract/piles/piles';
import { listLog } from '../../../../contract/system/system-log';
import { passTime } from '../../../testing/test-clock';
import { startTestServer, TEST_PASSWORD, type TestServer } from '../../../testing/test-server';
import { enrol } from '../../../testing/test-totp';
import { resetPassword } from '../reset-password';
import { disableStaleAccounts } from './stale';

const STRONG = 'Tide-pool-47';
let server: TestServer;
beforeEach(async () => {
  server = await startTestServer({ trustProxy: 'loopback' });
});
afterEach(() => server.close());

const from = (ip) => ({ 'x-forwarded-for': ip });
const tryIn = (username, password = TEST_PASSWORD, ip = '127.0.0.1') =>
  server.as(undefined).send(signIn, { username, password }, from(ip));
const signedIn = async (username, password) => server.as((await tryIn(username, password)).data.token);
const reasonOf = async (reply) => (await reply).data?.reason ?? 'done';

test('a weak password is taken by default, with a warning, and refused on every path once strong ones are required', async () => {
  const { id } = await server.call(editUser, { username: 'wang', password: 'password', roles: ['Admin'] });
  expect(await server.call(getSecurityConcerns)).toEqual({
    allowsWeakPasswords: true,
    weakPasswords: ['admin', 'wang'],
    adminsWithoutSecondFactor: ['admin', 'wang'],
  });

  await server.call(editSecurityPolicy, { strongPasswords: true });
  for (const password of ['password', 'Ab1!xyz', 'alllowercase123', 'Wang-12345']) {
    const replies = [
      server.send(editUser, { id, username: 'wang', password }),
      server.send(resetUserPassword, { id, password }),
      (await signedIn('wang', 'password')).send(changePassword, { oldPassword: 'password', password }),
      server.as(undefined).send(register, { username: 'wang', phone: '13900000001', password }),
    ];
    expect(await Promise.all(replies.map(reasonOf))).toEqual(Array(4).fill('weakPassword'));
    await expect(resetPassword(server.app.settings, 'wang', { password })).rejects.toThrow('policy refuses');
  }
  expect(await reasonOf(server.send(resetUserPassword, { id }))).toBe('done');
  expect((await server.call(getSecurityConcerns)).weakPasswords).toEqual(['admin']);
});

test('the strict set shows whom it affects, and then holds them to their duties in turn', async () => {
  await server.addUser(['Editor']);
  const { key } = await server.call(editApiKey, { name: 'ERP', role: 'Admin' });
  const strict = strictPolicy(await server.call(getSecurityPolicy));
  expect(await server.call(previewSecurityPolicy, strict)).toMatchObject({
    mustChangePassword: expect.arrayContaining(['admin']),
    mustEnrol: ['admin'],
    disabled: [],
  });
  expect((await server.call(getUserInfo)).duty).toBeNull();

  await server.call(editSecurityPolicy, strict);
  expect([(await server.call(getUserInfo)).duty, await reasonOf(server.send(listPiles))]).toEqual([
    'weakPassword',
    'passwordChangeDue',
  ]);
  expect(await reasonOf(server.as(key).send(listPiles))).toBe('done');
  await server.call(changePassword, { oldPassword: TEST_PASSWORD, password: STRONG });
  expect(await reasonOf(server.send(listPiles))).toBe('secondFactorDue');
  const { recoveryCodes } = await enrol(server, STRONG);
  expect(await reasonOf(server.send(listPiles))).toBe('done');
  expect(await reasonOf(server.send(stopTotp, { password: STRONG, otp: recoveryCodes[0] }))).toBe(
    'secondFactorRequired',
  );

  await server.call(editUser, { username: 'li', password: STRONG, roles: ['Editor'] });
  const li = await signedIn('li', STRONG);
  expect((await li.call(getUserInfo)).duty).toBe('firstPassword');
  expect(await reasonOf(li.send(changePassword, { oldPassword: STRONG, password: STRONG }))).toBe('passwordUnchanged');
  await li.call(changePassword, { oldPassword: STRONG, password: `${STRONG}!` });
  expect(await reasonOf(li.send(listPiles))).toBe('done');
  passTime(90 * DAY_MS);
  expect((await (await signedIn('li', `${STRONG}!`)).call(getUserInfo)).duty).toBe('expiredPassword');
});

test('a role keeps its need for a second factor when it is renamed, and a stale edit is refused', async () => {
  const { id } = await server.call(editRole, { role: '财务' });
  await server.call(editSecurityPolicy, { secondFactorRoles: ['财务'], version: 1 });
  await server.call(editRole, { id, role: '财务部' });
  expect((await server.call(getSecurityPolicy)).secondFactorRoles).toEqual(['财务部']);
  expect(await reasonOf(server.send(editSecurityPolicy, { idleMinutes: 15, version: 1 }))).toBe('staleEdit');
  expect(await reasonOf(server.send(editSecurityPolicy, { secondFactorRoles: ['nobody'] }))).toBe('unknownRecord');
});

test('failures in a row lock an account from everywhere, for the full time, or until an Admin unlocks it', async () => {
  passTime(0);
  const { id, username } = await server.addUser(['Editor']);
  await server.call(editSecurityPolicy, { lockAfterFailures: 3, lockMinutes: 15 });
  const fail = async (times) => {
    for (let nth = 1; nth <= times; nth++) expect((await tryIn(username, 'wrong', `10.0.0.${nth}`)).code).toBe(401);
  };
  await fail(2);
  expect((await tryIn(username)).code).toBe(200);
  await fail(2);
  passTime(10 * MINUTE_MS);
  await fail(1);
  passTime(14 * MINUTE_MS);
  expect((await tryIn(username)).code).toBe(429);
  expect((await server.call(listUsers, { id })).list[0].lockedUntil).toBe(
    new Date(Date.now() + MINUTE_MS).toISOString(),
  );
  passTime(MINUTE_MS);
  expect((await tryIn(username)).code).toBe(200);

  await fail(3);
  await server.call(unlockUser, { id });
  expect((await tryIn(username)).code).toBe(200);
});

test('idling ends a sign-in, whatever the console fetches by itself meanwhile', async () => {
  passTime(0);
  const [idle, busy] = [await server.addUser(['Editor']), await server.addUser(['Admin'])];
  passTime(6 * MINUTE_MS);
  await server.call(editSecurityPolicy, { idleMinutes: 5 });
  for (let minute = 1; minute < 5; minute++) {
    passTime(MINUTE_MS);
    expect((await idle.send(listPiles, {}, { [IDLE_HEADER]: String(minute * 60) })).code).toBe(200);
    await busy.call(listPiles);
  }
  const renewed = server.as((await idle.call(refreshToken)).token);
  passTime(MINUTE_MS);
  expect(await renewed.send(listPiles)).toMatchObject({ code: 401, data: { endedBy: 'idle' } });
  expect((await renewed.send(refreshToken)).code).toBe(401);
  await busy.call(editSecurityPolicy, { idleMinutes: 0 });
  expect((await renewed.send(listPiles)).code).toBe(401);
});

test('stale accounts are disabled, but never every Admin, and one that is enabled again starts afresh', async () => {
  const [user, admin] = [await server.addUser(['Editor']), await server.addUser(['Admin'])];
  await server.call(editSecurityPolicy, { staleDays: 30 });
  passTime(31 * DAY_MS);
  await disableStaleAccounts(server.app);
  expect([(await tryIn('admin')).code, (await tryIn(user.username)).code]).toEqual([401, 401]);

  const last = await signedIn(admin.username);
  expect((await last.call(listLog, { action: 'disableStale' })).total).toBe(2);
  await last.call(editUser, { id: user.id, username: user.username, disabled: false });
  await disableStaleAccounts(server.app);
  expect((await tryIn(user.username)).code).toBe(200);
});

test('the list of addresses binds administrators and their keys, and cannot lock out the one who saves it', async () => {
  const editor = await server.addUser(['Editor']);
  const { key } = await server.call(editApiKey, { name: 'ERP', role: 'Admin' });
  const save = (adminAddresses, ip) => reasonOf(server.send(editSecurityPolicy, { adminAddresses }, from(ip)));
  expect(await save(['10.1.0.0/16'], '10.2.0.1')).toBe('locksYouOut');
  expect(await save(['the office'], '10.1.0.1')).toBe('invalidInput');
  const effect = await server.send(previewSecurityPolicy, { adminAddresses: ['10.1.0.0/16'] }, from('10.1.0.1'));
  expect(effect.data).toMatchObject({ signedOut: ['admin'], limitedKeys: ['key:ERP'] });
  expect(await save(['10.1.0.0/16', '2001:db8::1'], '::ffff:10.1.0.1')).toBe('done');

  for (const client of [server, server.as(key)]) {
    expect(await reasonOf(client.send(listPiles, {}, from('10.2.0.1')))).toBe('addressNotAllowed');
    expect(await reasonOf(client.send(listPiles, {}, from('2001:db8::1')))).toBe('done');
  }
  expect(await reasonOf(editor.send(listPiles))).toBe('done');
  expect(await reasonOf(tryIn('admin'))).toBe('addressNotAllowed');
  const { password } = await resetPassword(server.app.settings, 'admin', { anyAddress: true });
  expect((await tryIn('admin', password)).code).toBe(200);
});

test('a guessable password passes the three kinds, but not the strict set, and a lock is logged and told', async () => {
  await server.call(editSecurityPolicy, { strongPasswords: true, lockAfterFailures: 3 });
  await server.call(editUser, { username: 'wang', password: 'Password1', roles: ['Editor'] });
  await server.call(editSecurityPolicy, { refuseGuessable: true });
  expect(await reasonOf(server.send(editUser, { username: 'li', password: 'Password1' }))).toBe('weakPassword');
  await tryIn('wang', 'Password1');
  expect((await server.call(getSecurityConcerns)).weakPasswords).toContain('wang');

  for (let tries = 0; tries < 4; tries++) await tryIn('wang', 'wrong-one');
  const { list } = await server.call(listLog, { action: '/userManagement/lock' });
  expect(list).toMatchObject([{ subject: 'wang', description: 'Lock an account' }]);
  expect((await server.call(listNotices)).list[0].notice).toContain('wang');
});
