import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { listPileMessages } from '../../../contract/connections/connections';
import { listUnknownPiles } from '../../../contract/connections/unknown-piles';
import { addPile, TEST_KEY } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

test.each([
  ['loopback', '203.0.113.7'],
  ['192.0.2.1', '127.0.0.1'],
])('with TRUST_PROXY=%s a forwarded pile is listed and logged as %s', async (trustProxy, address) => {
  const server = await startTestServer({ trustProxy });
  onTestFinished(server.close);
  const dialAs = (code) =>
    new WebSocket(`${server.url.replace('http', 'ws')}/ocpp/${code}`, 'ocpp1.6', {
      auth: `${code}:${TEST_KEY}`,
      headers: { 'x-forwarded-for': '198.51.100.1, 203.0.113.7' },
    });
  const pile = await addPile(server);
  await Promise.all([once(dialAs('STRANGER'), 'error'), once(dialAs(pile.code), 'open')]);
  await expect.poll(async () => (await server.call(listUnknownPiles)).list).toMatchObject([{ address }]);
  await expect
    .poll(async () => (await server.call(listPileMessages, { pileId: pile.id })).list)
    .toMatchObject([{ request: `${address} ocpp1.6` }]);
});
