import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { MINUTE_MS } from '../../../../calendar/business-time';
import { listNotices } from '../../../../contract/accounts/notices';
import { listRoles } from '../../../../contract/accounts/roles';
import { getUserInfo, signIn } from '../../../../contract/accounts/session';
import {
  getPublicKey,
  getSignInOptions,
  register,
  sendPhoneCode,
  socialLogin,
} from '../../../../contract/accounts/sign-in';
import { editUser, listUsers } from '../../../../contract/accounts/users';
import { listRoutes } from '../../../../contract/menus/route';
import { listPiles } from '../../../../contract/piles/piles';
import { passTime } from '../../../testing/test-clock';
import { startTestServer } from '../../../testing/test-server';

const texts = [];
let status = 200;
const sender = createServer(async (request, response) => {
  texts.push({ url: request.url, login: request.headers.authorization, ...(await json(request)) });
  response.writeHead(status, { location: '/elsewhere' }).end();
}).listen(0, '127.0.0.1');
await once(sender, 'listening');

const server = await startTestServer({
  phoneCodeWebhook: `http://127.0.0.1:${sender.address().port}/sms`,
  trustProxy: 'loopback',
});
afterAll(() => server.close().then(() => sender.close()));
const stranger = server.as();

async function another(settings) {
  const other = await startTestServer(settings);
  onTestFinished(other.close);
  return other;
}

async function applicant(username, phone) {
  expect(await stranger.call(sendPhoneCode, { phone })).toEqual({ resendAfterS: 60 });
  return { username, phone, password: 'their-password', phoneCode: texts.at(-1).code };
}

test('a registered account sees nothing until an Admin, who is told of it, gives it a role', async () => {
  const editor = await server.addUser(['Editor']);
  const form = await applicant('新同事', '13800000001');
  expect(texts.at(-1)).toEqual({
    url: '/sms',
    phone: form.phone,
    code: expect.stringMatching(/^\d{6}$/),
    validMinutes: 5,
  });
  const newcomer = server.as((await stranger.call(register, { ...form, roles: ['Admin'] })).token);
  expect(await newcomer.call(getUserInfo)).toMatchObject({ username: '新同事', roles: [], permissions: [] });
  expect([(await newcomer.call(listRoutes)).list, (await newcomer.send(listPiles)).code]).toEqual([[], 403]);
  expect((await server.call(listNotices)).list[0].notice).toContain('#/setting/userManagement?status=pending');
  expect((await editor.call(listNotices)).total).toBe(0);

  const { list } = await server.call(listUsers, { status: 'pending' });
  expect(list).toMatchObject([{ username: '新同事', phone: form.phone }]);
  await server.call(editUser, { id: list[0].id, username: '新同事', roles: ['Editor'] });
  expect((await newcomer.send(listPiles)).code).toBe(200);
});

test('a code is good once, for its own phone, for five minutes, and is not spent by a taken name', async () => {
  const form = await applicant('second', '13800000002');
  const faultOf = async (changes) => Object.keys((await stranger.send(register, { ...form, ...changes })).data.fields);
  expect(await faultOf({ phoneCode: undefined })).toEqual(['phoneCode']);
  expect(await faultOf({ phone: '13800000003' })).toEqual(['phoneCode']);
  expect(await faultOf({ username: 'ADMIN' })).toEqual(['username']);
  await stranger.call(register, form);
  expect(await faultOf({ username: 'third' })).toEqual(['phoneCode']);

  const late = await applicant('late', '13800000004');
  passTime(5 * MINUTE_MS);
  expect(await faultOf(late)).toEqual(['phoneCode']);
});

test('codes and guesses are limited by phone and by address', async () => {
  const form = await applicant('guesser', '13800000005');
  expect((await stranger.send(sendPhoneCode, form)).code).toBe(429);
  const codes = [];
  for (const phoneCode of ['1', '2', '3', '4', '5', form.phoneCode])
    codes.push((await stranger.send(register, { ...form, phoneCode })).code);
  expect(codes).toEqual([400, 400, 400, 400, 400, 429]);

  for (const [endpoint, usual] of [
    [sendPhoneCode, 200],
    [register, 400],
  ]) {
    const answers = [];
    for (let index = 10; index < 31; index++) {
      const input = { ...form, phone: `137000000${index}`, phoneCode: '1' };
      answers.push((await stranger.send(endpoint, input, { 'x-forwarded-for': '192.0.2.1' })).code);
    }
    expect(answers).toEqual([...Array(20).fill(usual), 429]);
  }
});

test("the sender's redirect is not followed", async () => {
  [status, texts.length] = [307, 0];
  expect((await stranger.send(sendPhoneCode, { phone: '13800000006' })).code).toBe(502);
  expect(texts.map(({ url }) => url)).toEqual(['/sms']);
});

test("a password in the sender's address is sent as a login, and a failed send can be tried again at once", async () => {
  const other = await another({ phoneCodeWebhook: `http://sms:p%40ss@127.0.0.1:${sender.address().port}/sms` });
  const send = async () => (await other.as().send(sendPhoneCode, { phone: '13800000008' })).code;
  status = 500;
  expect(await send()).toBe(502);
  status = 200;
  expect([await send(), await send()]).toEqual([200, 429]);
  expect(texts.at(-1).login).toBe(`Basic ${btoa('sms:p@ss')}`);
});

const FORM = { username: 'plain', password: '123456', phone: '13800000007' };

test('with no sender no code is asked for, and registration can be switched off', async () => {
  const [open, closed] = [await another(), await another({ registration: 'off' })];
  expect(await open.call(getSignInOptions)).toEqual({
    registration: true,
    phoneCode: false,
    social: null,
    strongPasswords: false,
  });
  expect((await open.as().send(register, FORM)).code).toBe(200);
  expect((await open.as().send(register, { ...FORM, username: 'twin' })).code).toBe(409);
  expect((await closed.call(getSignInOptions)).registration).toBe(false);
  expect((await closed.as().send(register, FORM)).code).toBe(403);
});

test('the demo shows its phone code, is a mock server, and takes any social code', async () => {
  const demo = await another({ demo: true });
  const { code } = await demo.as().call(sendPhoneCode, FORM);
  await demo.as().call(register, { ...FORM, username: 'editor', phoneCode: code });
  expect((await demo.call(getPublicKey)).mockServer).toBe(true);
  const { token } = await demo.as().call(socialLogin, { code: 'anything' });
  expect(await demo.as(token).call(getUserInfo)).toMatchObject({ username: 'editor', demo: true });
  expect(await demo.as().send(socialLogin, {}, { 'accept-language': 'zh' })).toMatchObject({
    code: 400,
    msg: '未成功获取Token',
  });
});

test('nothing of the demo works outside it', async () => {
  const real = await another();
  for (const username of ['admin', 'editor', 'test']) {
    expect((await real.as().send(signIn, { username, password: '123456' })).code).toBe(401);
  }
  expect((await real.call(listRoles)).list.map(({ role }) => role)).toEqual(['Admin', 'Editor']);
  await real.call(editUser, { username: 'editor', password: 'a-real-editor', roles: ['Editor'] });
  expect(await real.as().send(socialLogin, { code: 'demo' })).toMatchObject({
    code: 404,
    data: { reason: 'socialSignInOff' },
  });
  expect(await real.as().send(sendPhoneCode, FORM)).toMatchObject({ code: 409, data: { reason: 'codeNotNeeded' } });
  expect([(await real.call(getPublicKey)).mockServer, (await real.call(getUserInfo)).demo]).toEqual([false, false]);
});
