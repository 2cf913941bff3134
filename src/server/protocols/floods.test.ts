import { once } from 'node:events';
import { afterAll, expect, test } from 'vitest';
import { listPileMessages } from '../../contract/connections/connections';
import { MAX_PARTS } from '../../wire/ocpp-frames';
import * as ykc from '../../wire/ykc-messages';
import { addPile, at, dial, ordersOf } from '../testing/test-pile';
import { startTestServer } from '../testing/test-server';
import { addPileOf, logInYkc } from '../testing/test-ykc';

const server = await startTestServer({ ykcPort: '0' });
afterAll(server.close);

const FLOOD = 300;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test.each(['Heartbeat', 'Authorize'])(
  'another pile overtakes a flood of %s, which is answered in order',
  async (action) => {
    const [flooder, other] = [await dial(server, await addPile(server)), await dial(server, await addPile(server))];
    await other.call('Heartbeat', {});
    const answered = [];
    const flood = times(FLOOD, (index) => flooder.call(action, { idTag: 'A1' }).then(() => answered.push(index)));
    await flood[0];
    await other.call('Heartbeat', {});
    expect(answered.length).toBeLessThan(FLOOD);
    await Promise.all(flood);
    expect(answered).toEqual(times(FLOOD, (index) => index));
  },
);

test('another pile overtakes a flood of pings, and each gets its pong', async () => {
  const [flooder, other] = [await dial(server, await addPile(server)), await dial(server, await addPile(server))];
  await other.call('Heartbeat', {});
  let pongs = 0;
  flooder.socket.on('pong', () => pongs++);
  times(FLOOD, () => flooder.socket.ping());
  await once(flooder.socket, 'pong');
  await other.call('Heartbeat', {});
  expect(pongs).toBeLessThan(FLOOD);
  await expect.poll(() => pongs).toBe(FLOOD);
});

test('another pile overtakes a YKC flood, which is answered in full', async () => {
  const flooder = await logInYkc(server, await addPileOf(server, 'ykc'));
  const other = await dial(server, await addPile(server));
  await other.call('Heartbeat', {});
  const answered = () => flooder.received.filter(({ type }) => type === ykc.heartbeatReply.type).length;
  flooder.socket.write(Buffer.concat(times(FLOOD, () => flooder.frame(ykc.heartbeat, { gun: 1 }))));
  await once(flooder.socket, 'data');
  await other.call('Heartbeat', {});
  expect(answered()).toBeLessThan(FLOOD);
  await expect.poll(answered).toBe(FLOOD);
});

test.each([
  ['items', times(MAX_PARTS.items, () => ({}))],
  ['fields', [Object.fromEntries(times(MAX_PARTS.fields, (index) => [index.toString(36), 0]))]],
  ['levels', JSON.parse('['.repeat(MAX_PARTS.depth) + ']'.repeat(MAX_PARTS.depth))],
])('a frame with too many %s is refused whole, and the log says why', async (_, meterValue) => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  await expect(link.call('MeterValues', { connectorId: 1, meterValue })).rejects.toThrow('FormationViolation');
  await link.call('DataTransfer', { vendorId: 'acme', data: '\\"[{:,'.repeat(MAX_PARTS.depth * 2) });
  await expect
    .poll(async () => (await server.call(listPileMessages, { pileId: pile.id, deviant: true })).list)
    .toMatchObject([{ deviations: [expect.stringContaining('list items')] }]);
});

test('a stop with a reading for every five seconds of a night is stored whole', async () => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  const id = await link.start(at('20:00'), 0);
  const transactionData = times(8000, (index) => ({
    timestamp: new Date(Date.parse(at('20:00')) + (index + 1) * 5000).toISOString(),
    sampledValue: [{ value: String(index + 1) }],
  }));
  await link.stop(id, at('32:00'), 9000, { transactionData });
  expect(await ordersOf(server, pile)).toMatchObject([{ status: 'finished', energyWh: 9000 }]);
  expect(
    (await server.app.db.selectFrom('readings').select('orderId').where('orderId', '=', id).execute()).length,
  ).toBeGreaterThanOrEqual(8000);
});
