import { get, request } from 'node:http';
import { Readable } from 'node:stream';
import Fastify from 'fastify';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { IMPORTS } from '../../contract/imports/imports';
import { listPiles } from '../../contract/piles/piles';
import { upload } from '../testing/test-files';
import { startTestServer } from '../testing/test-server';
import { Download, sendDownload } from './download';
import { MAX_HEAVY_CALLS } from './heavy-calls';

const server = await startTestServer();
afterAll(server.close);

async function exportAs({ token }, method = 'GET') {
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(`${server.url}/api/pile/getList/export`, { method, headers });
  return { status: response.status, retryAfter: response.headers.get('retry-after'), text: await response.text() };
}

/** A preview whose file never arrives. */
function stuckPreview() {
  const headers = { authorization: `Bearer ${server.token}`, 'content-type': 'multipart/form-data; boundary=b' };
  const sending = request(`${server.url}/api${IMPORTS.pile.preview.path}`, { method: 'POST', headers });
  sending
    .on('error', () => {})
    .write('--b\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\ncode');
  return sending;
}

test('past its limit an account is told to wait, its colleague is not, and hanging up makes room', async () => {
  const colleague = await server.addUser(['Admin']);
  const stuck = Array.from({ length: MAX_HEAVY_CALLS }, stuckPreview);
  // Asking for an export too early would take the place of one of the previews.
  await expect.poll(() => server.importQueue.filesHeld(), { timeout: 20_000 }).toBe(MAX_HEAVY_CALLS);
  expect(await exportAs(server)).toEqual({
    status: 429,
    retryAfter: '5',
    text: expect.stringContaining('tooManyHeavyCalls'),
  });
  expect((await server.send(listPiles)).code).toBe(200);
  expect((await exportAs(colleague)).status).toBe(200);

  for (const sending of stuck) sending.destroy();
  await expect.poll(() => server.importQueue.filesHeld(), { timeout: 20_000 }).toBe(0);
  expect((await exportAs(server)).status).toBe(200);
});

test('a call that has ended, well or badly, no longer counts', async () => {
  for (let round = 0; round <= MAX_HEAVY_CALLS; round++) {
    expect((await exportAs(server)).status).toBe(200);
    expect((await exportAs(server, 'HEAD')).status).toBe(200);
    expect((await server.send(IMPORTS.pile.preview, upload('<html>'))).code).toBe(400);
  }
});

test.each(['GET', 'HEAD'])('a download that nobody reads is ended, for %s', async (method) => {
  const body = new Readable({ read: () => setImmediate(() => body.push(Buffer.alloc(1024 * 1024))) });
  const closed = new Promise((resolve) => body.on('close', resolve));
  const http = Fastify({ forceCloseConnections: true });
  onTestFinished(() => http.close());
  http.get('/', (_, reply) => sendDownload(reply, new Download({ name: 'a', type: 'text/csv', body }), 200));
  const asking = get(await http.listen({ host: '127.0.0.1', port: 0 }), { method });
  asking.on('error', () => {}).on('response', (response) => response.on('error', () => {}));
  await closed;
  expect(body.readableEnded).toBe(false);
});
