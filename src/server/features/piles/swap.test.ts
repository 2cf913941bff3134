import { once } from 'node:events';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { listCommands, sendCommand } from '../../../contract/commands/commands';
import { swapPile } from '../../../contract/piles/pile-life';
import { addPile, dial } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

test("a swap keeps the schedule for the new device, and refreshes the lists that show the pile's code", async () => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  await link.call('Heartbeat', {});
  await server.call(sendCommand, { code: pile.code, action: 'setSchedule', plan: { kind: 'valley' } });
  const statuses = async () => (await server.call(listCommands, { pileId: pile.id })).list.map(({ status }) => status);
  await expect.poll(statuses).toEqual(['accepted']);
  const topics = [];
  onTestFinished(server.app.hints.subscribe((topic) => topics.push(topic)));

  const closed = once(link.socket, 'close');
  const { password } = await server.call(swapPile, { code: pile.code, newCode: 'NEW1', openingWh: 0 });
  await closed;
  expect(topics).toEqual(expect.arrayContaining(['pile', 'order', 'alarm', 'share']));

  await (await dial(server, { ...pile, code: 'NEW1' }, { key: password })).call('Heartbeat', {});
  await expect.poll(statuses).toEqual(['accepted', 'accepted']);
});
