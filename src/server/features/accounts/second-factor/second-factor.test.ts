import { afterAll, expect, test } from 'vitest';
import { getProfile, linkAccount } from '../../../../contract/accounts/profile';
import { confirmTotp, renewRecoveryCodes, startTotp, stopTotp } from '../../../../contract/accounts/second-factor';
import { getUserInfo, signIn } from '../../../../contract/accounts/session';
import { socialLogin } from '../../../../contract/accounts/sign-in';
import { listUsers, resetSecondFactor } from '../../../../contract/accounts/users';
import { listLog } from '../../../../contract/system/system-log';
import { passTime } from '../../../testing/test-clock';
import { startTestServer, TEST_PASSWORD } from '../../../testing/test-server';
import { enrol, otpOf } from '../../../testing/test-totp';
import { resetPassword } from '../reset-password';

const server = await startTestServer({ demo: true });
afterAll(server.close);

const stranger = server.as(undefined);
const tryIn = async (username, otp, password = TEST_PASSWORD) => {
  const { code, data } = await stranger.send(signIn, { username, password, otp });
  return data.reason ?? code;
};

test('a second factor counts once confirmed, ends other sign-ins, and no code is good twice', async () => {
  passTime(0);
  const user = await server.addUser(['Editor']);
  const other = server.as((await stranger.call(signIn, { username: user.username, password: TEST_PASSWORD })).token);
  expect((await user.send(startTotp, { password: 'not it' })).data.reason).toBe('wrongPassword');
  const { secret, uri } = await user.call(startTotp, { password: TEST_PASSWORD });
  expect(uri).toContain(`secret=${secret}`);
  expect(await tryIn(user.username)).toBe(200);
  expect((await user.send(confirmTotp, { otp: otpOf(secret, 5) })).data.reason).toBe('wrongOtp');
  await user.call(confirmTotp, { otp: otpOf(secret) });

  expect(await other.send(getUserInfo)).toMatchObject({ code: 401, data: { endedBy: 'secondFactorChanged' } });
  expect(await tryIn(user.username)).toBe('otpRequired');
  expect(await tryIn(user.username, otpOf(secret, 1), 'wrong password')).toBe('wrongCredentials');
  expect(await tryIn(user.username, otpOf(secret))).toBe('wrongOtp');
  expect(await tryIn(user.username, otpOf(secret, 2))).toBe('wrongOtp');
  const both = await Promise.all([1, 2].map(() => tryIn(user.username, otpOf(secret, 1).replace(/^.../, '$& '))));
  expect(both.sort()).toEqual([200, 'wrongOtp']);

  const log = await server.call(listLog, { account: user.username });
  expect(JSON.stringify(log)).not.toContain(secret);
  expect(log.list.filter(({ executeResult }) => executeResult === 'loginFailure')).toHaveLength(4);
});

test('a recovery code signs in once, however it is typed, and renewing ends the old ones', async () => {
  const user = await server.addUser(['Editor']);
  const { recoveryCodes } = await enrol(user);
  expect(await tryIn(user.username, recoveryCodes[0].toLowerCase().replaceAll('-', ' '))).toBe(200);
  expect(await tryIn(user.username, recoveryCodes[0])).toBe('wrongOtp');
  expect((await user.call(getProfile)).secondFactor.recoveryCodesLeft).toBe(9);

  const renewed = await user.call(renewRecoveryCodes, { password: TEST_PASSWORD, otp: recoveryCodes[1] });
  expect(await tryIn(user.username, recoveryCodes[2])).toBe('wrongOtp');
  expect((await user.send(startTotp, { password: TEST_PASSWORD })).data.fields).toHaveProperty('otp');
  await user.call(stopTotp, { password: TEST_PASSWORD, otp: renewed.recoveryCodes[0] });
  expect(await tryIn(user.username)).toBe(200);
});

test('knowing the password buys no more guesses at the code', async () => {
  const user = await server.addUser(['Editor']);
  const { recoveryCodes } = await enrol(user);
  for (let guess = 0; guess < 10; guess++) {
    expect(await tryIn(user.username)).toBe('otpRequired');
    expect(await tryIn(user.username, 'AAAA-AAAA-AAAA')).toBe('wrongOtp');
  }
  expect(await tryIn(user.username, recoveryCodes[0])).toBe('tooManyAttempts');
});

test('signing in through the provider takes the second factor too', async () => {
  const user = await server.addUser(['Editor']);
  await user.call(linkAccount, { code: 'demo' });
  const { recoveryCodes } = await enrol(user);
  const asked = await stranger.send(socialLogin, { code: 'demo' });
  expect(asked).toMatchObject({ code: 401, data: { reason: 'otpRequired' } });
  const { ticket } = asked.data;
  expect((await stranger.send(socialLogin, { ticket })).code).toBe(401);
  expect((await stranger.send(socialLogin, { ticket, otp: 'wrong' })).data.reason).toBe('wrongOtp');
  const { token } = await stranger.call(socialLogin, { ticket, otp: recoveryCodes[0] });
  expect((await server.as(token).call(getUserInfo)).username).toBe(user.username);
  expect((await stranger.send(socialLogin, { ticket, otp: recoveryCodes[1] })).code).toBe(401);
});

test('an Admin rescues another account but not their own, and reset-password rescues any', async () => {
  const [user, admin] = [await server.addUser(['Editor']), await server.addUser(['Admin'])];
  await enrol(user);
  await enrol(admin);
  expect((await server.call(listUsers, { id: user.id })).list[0].hasSecondFactor).toBe(true);
  await admin.call(resetSecondFactor, { id: user.id });
  expect((await user.send(getUserInfo)).code).toBe(401);
  expect(await tryIn(user.username)).toBe(200);

  expect((await admin.send(resetSecondFactor, { id: admin.id })).data.reason).toBe('ownAccount');
  const { password, hadSecondFactor } = await resetPassword(server.app.settings, admin.username);
  expect([hadSecondFactor, await tryIn(admin.username, undefined, password)]).toEqual([true, 200]);
});
