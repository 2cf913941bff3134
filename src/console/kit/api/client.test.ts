import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { config } from '../config';
import { clearErrorLog, useErrorLog } from '../error-log';
import { provideFeedback, useMaskCount } from '../feedback';
import { navigate } from '../location';
import { resetSession } from '../session';
import { getToken, setToken } from '../token';
import { call, callForReply } from './client';

type Reply = [status: number, body?: unknown];

const DEFAULTS = { ...config };
const get = { method: 'GET', path: '/thing/getList', access: 'member' } as never;
const save = { method: 'POST', path: '/thing/doEdit', access: 'member' } as never;
const ok = (data: unknown): Reply => [200, { code: 200, msg: '好', data }];

let answer: (request: IncomingMessage) => Reply | Promise<Reply>;
let requests: { url?: string; type?: string; token?: string; body: string }[];
let shown: string[];

const server = createServer(async (request, response) => {
  const { url, headers } = request;
  requests.push({ url, type: headers['content-type'], token: headers.authorization, body: await text(request) });
  const [status, body] = await answer(request);
  if (status === 0) response.destroy();
  else response.writeHead(status).end(typeof body === 'object' ? JSON.stringify(body) : body);
});

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const location = new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}/ops/`);
  const go = (_state, _title, hash) => Object.assign(location, { hash });
  const items = new Map();
  const localStorage = {
    getItem: (key) => items.get(key) ?? null,
    setItem: items.set.bind(items),
    removeItem: items.delete.bind(items),
  };
  vi.stubGlobal('location', location);
  vi.stubGlobal('history', { pushState: go, replaceState: go });
  vi.stubGlobal('window', { localStorage });
  provideFeedback({ message: { error: ({ content }) => shown.push(content) } } as never);
});

afterAll(() => {
  server.closeAllConnections();
  server.close();
});

beforeEach(() => {
  [requests, shown] = [[], []];
  Object.assign(config, DEFAULTS);
  clearErrorLog();
  setToken('old');
  navigate('/piles?pageNo=2');
});

test('sends the token, arrays in brackets, and JSON or form bodies', async () => {
  answer = () => ok(null);
  await call(get, { ids: [1, 2], name: '甲&乙', none: undefined, blank: null } as never);
  await call(save, { name: '甲' } as never);
  await call(save, { name: 'a b', roles: ['x'], at: { day: 1 } } as never, { form: true });
  expect(requests.map(({ url, type, body }) => [decodeURI(url), type, decodeURI(body)])).toEqual([
    ['/ops/api/thing/getList?ids[]=1&ids[]=2&name=甲%26乙', undefined, ''],
    ['/ops/api/thing/doEdit', 'application/json;charset=UTF-8', '{"name":"甲"}'],
    ['/ops/api/thing/doEdit', 'application/x-www-form-urlencoded;charset=UTF-8', 'name=a+b&roles[]=x&at[day]=1'],
  ]);
  expect(requests.map(({ token }) => token)).toEqual(Array(3).fill('Bearer old'));
});

test.each([200, 0, '200', '0'])('the code %j is a success', async (code) => {
  answer = () => [200, { code, data: 7 }];
  expect(await call(get)).toBe(7);
});

test('the address and the success codes can be configured', async () => {
  Object.assign(config, { apiBase: '/v2', successCodes: [20000] });
  answer = ({ url }) => [200, { code: 20000, data: url }];
  expect(await call(get)).toBe('/v2/thing/getList');
});

test.each([
  [201, '新建或修改数据成功'],
  [202, '请求已进入后台排队（异步任务）'],
  [204, '删除数据成功'],
])('%i is a success', async (status, msg) => {
  answer = () => [status, { code: status }];
  expect(await callForReply(save)).toEqual({ code: status, msg, data: null });
});

test.each<[Reply, string]>([
  [[400], '发出的信息有误'],
  [[404], '访问的资源不存在'],
  [[406], '请求的格式不可得'],
  [[410], '请求的资源已被永久删除'],
  [[500], '服务器发生错误'],
  [[502, '<html>Bad Gateway</html>'], '网关错误'],
  [[503], '服务不可用，服务器暂时过载或正在维护'],
  [[504], '网关超时'],
  [[418], '请求失败，状态码 418'],
  [[409, { code: 409, msg: '已被占用' }], '已被占用'],
  [[200, { code: 500, msg: '藏在 200 里' }], '藏在 200 里'],
  [[200, '<html>'], '接口返回的不是有效的 JSON，请检查接口地址'],
  [[0], '未知错误：连接不到服务器，可能是网络中断、接口地址有误或后端不支持跨域'],
])('%j is shown, logged and thrown', async (reply, message) => {
  answer = () => reply;
  await expect(call(get)).rejects.toThrow(message);
  expect(shown).toEqual([message]);
  expect(useErrorLog.getState()).toMatchObject([{ message, url: location.href }]);
  expect([getToken(), location.hash]).toEqual(['old', '#/piles?pageNo=2']);
});

test("a form's quiet call only throws, with the fields at fault", async () => {
  answer = () => [400, { code: 400, msg: '有误', data: { fields: { name: '不能为空' } } }];
  await expect(call(save, undefined, { quiet: true })).rejects.toMatchObject({
    status: 400,
    fields: { name: '不能为空' },
  });
  expect([shown, useErrorLog.getState()]).toEqual([[], []]);
});

test('a request times out, and one that its caller cancels says nothing', async () => {
  expect(config.requestTimeoutMs).toBe(10_000);
  answer = () => new Promise(() => {});
  await expect(call(get, undefined, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' });
  config.requestTimeoutMs = 20;
  await expect(call(get)).rejects.toThrow('请求超时');
  expect(shown).toHaveLength(1);
});

test('403 goes to its page, and 401 to the login page with the way back', async () => {
  answer = () => [403];
  await Promise.allSettled([call(get, undefined, { background: true }), call(save, undefined, { quiet: true })]);
  expect(location.hash).toBe('#/piles?pageNo=2');
  await expect(call(get, undefined, { quiet: true })).rejects.toMatchObject({ status: 403 });
  expect([getToken(), location.hash]).toEqual(['old', '#/403']);

  navigate('/piles?pageNo=2');
  answer = () => [401];
  await Promise.allSettled([call(get), call(get), call(get)]);
  expect([getToken(), location.hash]).toEqual([null, '#/login?redirect=%2Fpiles%3FpageNo%3D2']);
  expect(shown).toHaveLength(1);
});

function expireOldToken(refresh: () => Reply | Promise<Reply>) {
  answer = ({ url, headers }) => {
    if (url.endsWith('/refreshToken')) return refresh();
    return headers.authorization === 'Bearer old' ? [402] : ok(headers.authorization);
  };
}

test.each(['token', 'accessToken'])('parallel calls share one refresh of "%s", and are replayed', async (tokenName) => {
  config.tokenName = tokenName;
  expireOldToken(() => ok({ [tokenName]: 'new' }));
  expect(await Promise.all([call(get), call(get), call(save)])).toEqual(Array(3).fill('Bearer new'));
  expect(requests.filter(({ url }) => url.endsWith('/refreshToken'))).toHaveLength(1);
  expect(shown).toEqual([]);
});

test.each<Reply>([[401], ok({})])('a refresh answered %j ends the session, with one message', async (...reply) => {
  expireOldToken(() => reply);
  await Promise.allSettled([call(get), call(get)]);
  expect([getToken(), shown.length]).toEqual([null, 1]);
  expect(location.hash).toMatch(/^#\/login/);
});

test.each([0, 500, 502])('a refresh that is not refused, but ends in %i, keeps the sign-in', async (status) => {
  expireOldToken(() => [status]);
  await expect(call(get)).rejects.toMatchObject({ status });
  expect(getToken()).toBe('old');
});

test("one account's save is never replayed as the next account's", async () => {
  expireOldToken(() => {
    resetSession();
    setToken('someone-else');
    return ok({ token: 'new' });
  });
  await expect(call(save)).rejects.toMatchObject({ status: 402 });
  expect(getToken()).toBe('someone-else');
  expect(requests.map(({ token }) => token)).toEqual(['Bearer old', 'Bearer old']);
});

test('a repeated save is sent once, behind the mask', async () => {
  answer = () => ok(null);
  const saves = ['a', 'a', 'b'].map((name) => call(save, { name } as never));
  expect(useMaskCount.getState()).toBeGreaterThan(0);
  await Promise.all(saves);
  expect([requests.length, useMaskCount.getState()]).toEqual([2, 0]);
  await call(save, { name: 'a' } as never);
  expect(requests).toHaveLength(3);
});
