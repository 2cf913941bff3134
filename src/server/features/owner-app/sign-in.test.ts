import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { MINUTE_MS } from '../../../calendar/business-time';
import * as account from '../../../contract/owner-app/account';
import * as signIn from '../../../contract/owner-app/sign-in';
import * as staff from '../../../contract/owner-app/staff';
import { editOwner } from '../../../contract/owners/owners';
import { passTime } from '../../testing/test-clock';
import { appOf, secretIn } from '../../testing/test-owners';
import { addPile } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';
import { tellOwner } from './notices';

/** Stands in for the SMS providers and WeChat. With no answer, it hangs. */
const outside = { heard: [], answer: () => ({}) };
const standIn = createServer(async (request, response) => {
  const call = { url: request.url, headers: request.headers, body: await text(request) };
  outside.heard.push(call);
  const answer = outside.answer(call);
  if (answer) response.setHeader('content-type', 'application/json').end(JSON.stringify(answer));
}).listen(0, '127.0.0.1');
await once(standIn, 'listening');
const standInUrl = `http://127.0.0.1:${standIn.address().port}`;

const wechat = {
  wechatAppId: 'wx1',
  wechatSecret: 'secret',
  wechatTemplate: 'T1',
  wechatApiUrl: standInUrl,
  publicUrl: 'http://127.0.0.1:1',
};
const server = await startTestServer({ phoneCodeWebhook: standInUrl, ...wechat });
const nobody = server.as(undefined);
afterAll(async () => {
  await server.close();
  standIn.closeAllConnections();
  standIn.close();
});
beforeEach(() => void Object.assign(outside, { heard: [], answer: () => ({}) }));

let serial = 0;
async function customer(on = server) {
  const phone = `1370000${String(++serial).padStart(4, '0')}`;
  return { phone, ownerId: (await on.call(editOwner, { name: 'A', phone })).id };
}
async function codeFor(phone, pass) {
  await nobody.call(signIn.sendCode, { phone, pass });
  return JSON.parse(outside.heard.at(-1).body).code;
}

test('a code works once, for five minutes and five tries, and is sent once a minute', async () => {
  const { phone } = await customer();
  const answerTo = async (code) => (await nobody.send(signIn.signIn, { phone, code })).code;
  const code = await codeFor(phone);
  expect((await nobody.send(signIn.sendCode, { phone })).code).toBe(429);
  expect([await answerTo(code), await answerTo(code)]).toEqual([200, 400]);
  passTime(61_000);
  const guessed = await codeFor(phone);
  for (let n = 0; n < 5; n++) await answerTo('000000');
  expect(await answerTo(guessed)).toBe(400);
  passTime(61_000);
  const old = await codeFor(phone);
  passTime(5 * MINUTE_MS);
  expect(await answerTo(old)).toBe(400);
});

test('an unknown number gets the same replies and no text, unless it comes by a sticker', async () => {
  const [{ phone }, unknown] = [await customer(), '13688880000'];
  for (let round = 0; round < 2; round++) {
    const [real, other] = [
      await nobody.send(signIn.sendCode, { phone }),
      await nobody.send(signIn.sendCode, { phone: unknown }),
    ];
    expect([other.code, other.msg]).toEqual([real.code, real.msg]);
  }
  expect(outside.heard).toHaveLength(1);
  const pile = await addPile(server);
  await appOf(server, pile);
  const pass = secretIn((await server.call(staff.makeStickers, { ids: [pile.id] })).list[0].url);
  const given = { phone: '13688880001', pass, code: await codeFor('13688880001', pass) };
  expect((await nobody.send(signIn.signIn, given)).data.reason).toBe('nameNeeded');
  const { token } = await nobody.call(signIn.signIn, { ...given, name: '新邻居' });
  expect(await server.as(token).call(account.profile)).toMatchObject({ name: '新邻居', phone: '136****0001' });
});

test("a link works once, and does not open the phone's other records as a code does", async () => {
  const { phone, ownerId } = await customer();
  const twin = await server.call(editOwner, { name: 'B', phone });
  const secret = secretIn((await server.call(staff.makeSignInLink, { ownerId })).url);
  const byLink = server.as((await nobody.call(signIn.linkSignIn, { secret })).token);
  expect((await nobody.send(signIn.linkSignIn, { secret })).data.reason).toBe('passExpired');
  expect((await byLink.send(account.switchTo, twin)).code).toBe(404);
  const byCode = server.as((await nobody.call(signIn.signIn, { phone, code: await codeFor(phone) })).token);
  await byCode.call(account.switchTo, twin);
  expect((await byCode.call(account.profile)).name).toBe('B');
});

test.each([
  [
    'tencent',
    (Code) => ({ Response: { SendStatusSet: [{ Code }] } }),
    'Ok',
    /"PhoneNumberSet":\["\+86137\d{8}"\].*"TemplateParamSet":\["(\d{6})"\]/,
  ],
  ['aliyun', (Code) => ({ Code }), 'OK', /PhoneNumbers=137\d{8}.*TemplateParam=\{"code":"(\d{6})"\}/],
])(
  '%s texts a code, and its refusal or silence is an error that allows another try',
  async (smsProvider, reply, good, sent) => {
    const keys = { smsKeyId: 'id', smsKeySecret: 'secret', smsSignName: '签名', smsTemplate: '1', smsAppId: '2' };
    const own = await startTestServer({ smsProvider, smsUrl: standInUrl, ...keys });
    onTestFinished(own.close);
    const { phone } = await customer(own);
    const answers = [];
    for (const answer of [reply('LimitExceeded'), undefined, reply(good)]) {
      outside.answer = () => answer;
      answers.push((await own.as(undefined).send(signIn.sendCode, { phone })).code);
    }
    expect(answers).toEqual([502, 502, 200]);
    const { url, body, headers } = outside.heard.at(-1);
    expect(headers.authorization).toMatch(/HMAC-SHA256 Credential=id/);
    const [, code] = sent.exec(decodeURIComponent(url) + body);
    expect((await own.as(undefined).send(signIn.signIn, { phone, code })).code).toBe(200);
  },
);

test.each([
  ['a used code', { errcode: 40163 }],
  ['a snapshot user', { openid: 'made-up', is_snapshotuser: 1 }],
  ['silence', undefined],
])('WeChat signs nobody in on %s', async (_, answer) => {
  outside.answer = () => answer;
  expect((await nobody.send(signIn.wechatSignIn, { code: 'c' })).data.reason).toBe('wechatFailed');
});

test('WeChat alone is enough after one code, gets notices with a renewed token, and ends with the sign-in', async () => {
  const { phone, ownerId } = await customer();
  const code = await codeFor(phone);
  let tokens = 0;
  outside.answer = ({ url }) => {
    if (url.startsWith('/sns/')) return { openid: 'open-1' };
    if (url.includes('stable_token')) return { access_token: `t${++tokens}`, expires_in: 7200 };
    return { errcode: url.endsWith('=t1') ? 42001 : 0 };
  };
  const { ticket } = await nobody.call(signIn.wechatSignIn, { code: 'c' });
  await nobody.call(signIn.signIn, { phone, code, ticket });
  const app = server.as((await nobody.call(signIn.wechatSignIn, { code: 'c' })).token);
  const words = '一二三四五六七八九十'.repeat(3);
  await server.app.commit((tx) => tellOwner(tx, ownerId, { kind: 'fault', text: { zh: words, en: words }, link: '/' }));
  const message = await vi.waitFor(() => JSON.parse(outside.heard.find(({ url }) => url.endsWith('=t2')).body), 20_000);
  expect(message).toMatchObject({
    touser: 'open-1',
    template_id: 'T1',
    data: { thing1: { value: `${words.slice(0, 19)}…` } },
  });
  await app.call(account.signOut, {});
  expect((await nobody.call(signIn.wechatSignIn, { code: 'c' })).token).toBeNull();
});
