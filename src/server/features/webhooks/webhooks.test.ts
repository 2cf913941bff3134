import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import {
  deleteWebhooks,
  editWebhook,
  listDeliveries,
  listWebhooks,
  retryDelivery,
  testWebhook,
} from '../../../contract/webhooks/webhooks';
import { queueMessages } from '../../platform/outbox/queue';
import { addDepartment } from '../../testing/test-department';
import { addPile, dial } from '../../testing/test-pile';
import { startTestServer, type TestServer } from '../../testing/test-server';
import { chatText } from './wording';

const SECRET = 'SEC-a-long-signing-secret';
const TOKEN = 'robot-token-1234';
let server: TestServer;
beforeEach(async () => {
  server = await startTestServer({ publicUrl: 'https://piles.example' });
});
afterEach(() => server.close());

/** A local receiver with a webhook that points at it. */
async function receiver(format, reply = {}, fields = {}) {
  const seen = { requests: [], status: 200, reply, id: 0 };
  const http = createServer(async (request, response) => {
    const body = await text(request);
    const query = Object.fromEntries(new URL(request.url, 'http://x').searchParams);
    seen.requests.push({ headers: request.headers, query, body, json: JSON.parse(body) });
    response.writeHead(seen.status, { location: '/elsewhere' }).end(JSON.stringify(seen.reply));
  }).listen(0, '127.0.0.1');
  await once(http, 'listening');
  onTestFinished(() => void http.close().closeAllConnections());
  const url = `http://127.0.0.1:${http.address().port}/hook?key=${TOKEN}`;
  seen.id = (await server.call(editWebhook, { name: format, format, url, secret: SECRET, ...fields })).id;
  return seen;
}

async function faultyPile(errorCode = 'GroundFailure') {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  await link.call('StatusNotification', { connectorId: 1, status: 'Faulted', errorCode });
  const recover = () => link.call('StatusNotification', { connectorId: 1, status: 'Available', errorCode: 'NoError' });
  return { ...pile, recover };
}

const deliveries = async () => (await server.call(listDeliveries, {})).list;
const hmac = (key, message, encoding) => createHmac('sha256', key).update(message).digest(encoding);

test('a plain webhook is told of an alarm and of its end, signed', async () => {
  const { requests } = await receiver('plain', {}, { language: 'en', criticalOnly: true });
  await faultyPile('WeakSignal');
  const pile = await faultyPile();
  await pile.recover();
  await expect.poll(deliveries).toMatchObject([{ status: 'delivered' }, { status: 'delivered' }]);
  const alarm = { pileCode: pile.code, cause: 'leakage', url: 'https://piles.example/#/operations/alarms/2' };
  expect(requests.map(({ json }) => json)).toMatchObject([
    { event: 'alarm.raised', alarm },
    { event: 'alarm.cleared', alarm },
  ]);
  for (const { headers, body } of requests) {
    expect(headers['x-homepile-signature']).toBe(
      `sha256=${hmac(SECRET, `${headers['x-homepile-timestamp']}.${body}`, 'hex')}`,
    );
  }
});

test('each chat robot gets its own form and signature', async () => {
  const hooks = [
    await receiver('dingtalk', { errcode: 0 }),
    await receiver('wecom', { errcode: 0 }),
    await receiver('feishu', { code: 0 }),
  ];
  const pile = await faultyPile();
  await expect.poll(deliveries).toMatchObject(hooks.map(() => ({ status: 'delivered', attempts: 1 })));
  const [dingtalk, wecom, feishu] = hooks.map(({ requests }) => requests[0]);
  const words = expect.stringContaining(`Homepile 告警\n[严重] ${pile.code} 漏电或接地故障 (GroundFailure)`);

  for (const { json } of [dingtalk, wecom]) expect(json).toEqual({ msgtype: 'text', text: { content: words } });
  expect(wecom.query).toEqual({ key: TOKEN });
  const { timestamp } = dingtalk.query;
  expect(dingtalk.query).toEqual({
    key: TOKEN,
    timestamp: expect.stringMatching(/^\d{13}$/),
    sign: hmac(SECRET, `${timestamp}\n${SECRET}`, 'base64'),
  });
  expect(feishu.json).toEqual({
    timestamp: expect.stringMatching(/^\d{10}$/),
    sign: hmac(`${feishu.json.timestamp}\n${SECRET}`, '', 'base64'),
    msg_type: 'text',
    content: { text: words },
  });
});

test('a failed delivery waits longer each time, and outlives a restart', async () => {
  const hook = await receiver('plain');
  hook.status = 503;
  await faultyPile();
  const waitAfter = async (attempts) => {
    await expect
      .poll(deliveries)
      .toMatchObject([{ status: 'waiting', attempts, problem: 'The receiver answered HTTP 503' }]);
    const [{ id, nextAt, createdAt }] = await deliveries();
    await server.call(retryDelivery, { id });
    return Date.parse(nextAt) - Date.parse(createdAt);
  };
  expect(await waitAfter(1)).toBeGreaterThanOrEqual(10_000);
  expect(await waitAfter(2)).toBeGreaterThanOrEqual(30_000);
  await expect.poll(deliveries).toMatchObject([{ attempts: 3 }]);

  hook.status = 200;
  await server.app.commit((tx) => tx.updateTable('outbox').set({ nextAtMs: Date.now() }).execute());
  await server.restart();
  await expect.poll(deliveries).toMatchObject([{ status: 'delivered', problem: null }]);
  expect(new Set(hook.requests.map(({ json }) => json.id)).size).toBe(1);
});

test("a redirect is not followed, a robot's refusal is a failure, and no secret is shown or logged", async () => {
  const moved = await receiver('plain');
  moved.status = 307;
  const robot = await receiver('dingtalk', { errcode: 300_001, errmsg: `token ${TOKEN} is not exist` });
  await server.call(editWebhook, { id: robot.id, name: 'Renamed', format: 'dingtalk' });
  for (const { id } of [moved, robot]) await server.call(testWebhook, { id });
  await expect.poll(deliveries).toMatchObject([
    { status: 'failed', problem: 'The robot refused it: 300001 token **** is not exist' },
    { status: 'failed', problem: 'Redirects are not followed (HTTP 307)' },
  ]);
  expect(moved.requests).toHaveLength(1);
  expect(robot.requests[0].query).toHaveProperty('sign');
  const log = await server.app.db.selectFrom('systemLog').selectAll().execute();
  expect(JSON.stringify([log, await server.call(listWebhooks, {})])).not.toMatch(new RegExp(`${SECRET}|${TOKEN}`));
});

test('switching a webhook off fails what waits, and deleting it removes its deliveries', async () => {
  const [hook, other] = [await receiver('plain'), await receiver('plain')];
  hook.status = 503;
  await faultyPile();
  await expect.poll(deliveries).toMatchObject([{ attempts: 1 }, { attempts: 1 }]);
  await server.call(editWebhook, { id: hook.id, name: 'Off', format: 'plain', enabled: false });
  expect((await server.call(listDeliveries, { webhookId: hook.id })).list).toMatchObject([
    { webhookName: 'Off', status: 'failed', problem: 'The webhook was switched off', nextAt: null },
  ]);
  await server.call(deleteWebhooks, { ids: [hook.id] });
  const left = await server.app.db.selectFrom('outbox').select('recipient').execute();
  expect(left).toEqual([{ recipient: String(other.id) }]);
});

test('browsers are told when a delivery is queued, and again when it was tried', async () => {
  const { id } = await receiver('plain');
  const topics = [];
  server.app.hints.subscribe((topic) => topic === 'webhookDelivery' && topics.push(topic));
  await server.call(testWebhook, { id });
  await expect.poll(() => topics).toHaveLength(2);
});

test("another channel's message is no delivery", async () => {
  const { id } = await receiver('plain');
  const message = { channel: 'other', recipient: String(id), event: 'test' };
  const [messageId] = await server.app.commit((tx) => queueMessages(tx, [message], Date.now()));
  expect(await deliveries()).toEqual([]);
  expect((await server.send(retryDelivery, { id: messageId })).code).toBe(404);
});

test('bad input, and accounts that may not, are refused', async () => {
  const hook = { name: 'A', format: 'plain', url: server.url, secret: SECRET };
  const faults = async (fields) => Object.keys((await server.send(editWebhook, { ...hook, ...fields })).data.fields);
  for (const url of ['not an address', 'ftp://127.0.0.1/', 'http://me:pw@127.0.0.1/', undefined]) {
    expect(await faults({ url })).toEqual(['url']);
  }
  expect(await faults({ secret: undefined })).toEqual(['secret']);
  const { member } = await addDepartment(server, 'South', ['manage:webhook']);
  for (const client of [member, await server.addUser(['Editor'])])
    expect((await client.send(editWebhook, hook)).code).toBe(403);
  for (const endpoint of [listWebhooks, deleteWebhooks, testWebhook, listDeliveries, retryDelivery])
    expect((await member.send(endpoint, { id: 999, ids: [999] })).data.reason).toBe('needsWholeScope');
});

test("a flood is one chat message within WeCom's limit, in which a pile cannot mention anyone", () => {
  const alarm = {
    pileCode: '桩'.repeat(48),
    cause: 'other',
    severity: 'warning',
    detail: `<at user_id="all">\n@all${'故'.repeat(200)}`,
    raisedAtMs: 0,
  };
  const flood = Array(500).fill({ event: 'alarm.raised', payload: JSON.stringify(alarm) });
  const message = chatText(flood, { language: 'en', zone: 'UTC', publicUrl: undefined });
  expect(Buffer.byteLength(message)).toBeLessThanOrEqual(2048);
  expect(message).not.toMatch(/[<@]/);
  expect(message).toContain(`And ${502 - message.split('\n').length} more`);
});
