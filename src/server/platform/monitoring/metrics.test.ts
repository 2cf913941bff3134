import { afterAll, expect, test } from 'vitest';
import { editApiKey } from '../../../contract/accounts/api-keys';
import { editRole } from '../../../contract/accounts/roles';
import { addPile, at, dial } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

test("a key that can do nothing else reads this node's figures", async () => {
  await server.call(editRole, { role: 'Monitor', btnRolesCheckedList: ['read:system'] });
  const { key } = await server.call(editApiKey, { name: 'Prometheus', role: 'Monitor' });
  const pile = await addPile(server);
  await (await dial(server, pile)).charge(at('10:00'), at('11:00'), 1000);

  const response = await fetch(`${server.url}/api/metrics`, { headers: { authorization: `Bearer ${key}` } });
  expect(response.headers.get('content-type')).toMatch(/^text\/plain; version=0.0.4/);
  const text = await response.text();
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'homepile_piles_connected 1',
      'homepile_pile_messages_total 2',
      'homepile_store_healthy 1',
      'homepile_commit_failures_total 0',
      'homepile_pricing_lag_seconds 0',
      'homepile_http_request_seconds_count{route="/pile/doEdit",status="200"} 1',
      expect.stringMatching(/^homepile_commit_seconds_count [1-9]/),
      expect.stringMatching(/^process_resident_memory_bytes [1-9]/),
    ]),
  );
  expect(text).not.toContain(pile.code);
});
