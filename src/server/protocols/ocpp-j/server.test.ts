import { once } from 'node:events';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { listCommands, sendCommand } from '../../../contract/commands/commands';
import { listPileMessages } from '../../../contract/connections/connections';
import { deletePiles, getPile, resetPileKey } from '../../../contract/piles/piles';
import { MESSAGES_KEPT, TRIM_AFTER } from '../../features/connections/message-log';
import { addPile, at, dial, TEST_KEY } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer({ logLevel: 'silent' });
afterAll(server.close);
afterEach(() => vi.useRealTimers());

const isOnline = async (pile) => (await server.call(getPile, pile)).online;
const statusOf = async ({ id }) => (await server.call(listCommands, { id })).list[0].status;
const start = (pile) => server.call(sendCommand, { code: pile.code, action: 'start' });

test('only a registered code with its own key gets a socket', async () => {
  const [pile, other] = [await addPile(server), await addPile(server)];
  await expect(dial(server, pile, { key: 'another-key-altogether' })).rejects.toThrow('401');
  await expect(dial(server, pile, { user: other.code })).rejects.toThrow('401');
  for (const path of ['/ocpp/NOBODY', '/ocpp/', '/ocpp/%E4%', '/ocpp/%00']) {
    await expect(dial(server, pile, { path })).rejects.toThrow('404');
  }
  for (const path of [`/ocpp/${pile.code}/`, `//x//${pile.code}?v=1`, `/ocpp/${pile.code.toLowerCase()}`]) {
    await expect((await dial(server, pile, { path })).call('Heartbeat', {})).resolves.toHaveProperty('currentTime');
  }
});

test('a key may come as bytes or as hex text', async () => {
  const hex = '3A00FF10112233445566778899AABBCC';
  const [set, typed] = [await addPile(server, { password: hex }), await addPile(server)];
  await expect(dial(server, set, { key: Buffer.from(hex, 'hex') })).resolves.toBeDefined();
  await expect(dial(server, typed, { key: Buffer.from(TEST_KEY).toString('hex') })).resolves.toBeDefined();
});

test('no subprotocol means the registered one, and no common one means no service', async () => {
  const pile = await addPile(server);
  await expect((await dial(server, pile, { offer: [] })).call('Heartbeat', {})).resolves.toBeDefined();
  expect((await dial(server, pile, { offer: ['ocpp1.5', 'ocpp1.6'] })).socket.protocol).toBe('ocpp1.6');
  await expect(dial(server, pile, { offer: ['ocpp1.5'] })).rejects.toThrow('Server sent no subprotocol');
});

test('a new socket replaces a dead one, whose closing does not take the pile offline', async () => {
  const pile = await addPile(server);
  const dead = await dial(server, pile);
  const closed = once(dead.socket, 'close');
  const live = await dial(server, pile);
  await closed;
  await live.start(at('10:00'), 0);
  expect(await isOnline(pile)).toBe(true);
  live.socket.close();
  await expect.poll(() => isOnline(pile)).toBe(false);
});

test('a new key or a deletion cuts the pile off', async () => {
  const pile = await addPile(server);
  const first = await dial(server, pile);
  await first.call('Heartbeat', {});
  const [{ password }] = await Promise.all([server.call(resetPileKey, pile), once(first.socket, 'close')]);
  await expect(dial(server, pile)).rejects.toThrow('401');
  const second = await dial(server, pile, { key: password });
  await second.call('Heartbeat', {});
  await Promise.all([server.call(deletePiles, { ids: [pile.id] }), once(second.socket, 'close')]);
  await expect(dial(server, pile, { key: password })).rejects.toThrow('404');
});

test('bad frames get the right error and leave the socket open; only an oversized one closes it', async () => {
  const link = await dial(server, await addPile(server));
  await expect(link.call('heartbeat', {})).rejects.toThrow('NotImplemented');
  await expect(link.call('constructor', {})).rejects.toThrow('NotImplemented');
  await expect(link.call('SignCertificate', { csr: '' })).rejects.toThrow('NotSupported');

  for (const junk of ['', '[9,"a"]', '[3,"never-asked",{}]', '[2,"b","Heartbeat",{,}]']) link.socket.send(junk);
  expect(JSON.parse((await once(link.socket, 'message'))[0])).toEqual([4, 'b', 'FormationViolation', '', {}]);
  await expect(link.call('Heartbeat', 'not an object')).resolves.toBeDefined();
  await expect(link.call('DataTransfer', { data: 'x'.repeat(1024 * 1024) })).rejects.toThrow();
});

test('half a character in a text does not get its message refused', async () => {
  const pile = await addPile(server);
  await (await dial(server, pile)).call('BootNotification', { chargePointVendor: 'Acme\ud83d', chargePointModel: 'A' });
  expect((await server.call(getPile, pile)).vendor).toBe('Acme\ufffd');
});

test('what could not be stored is not confirmed, and other piles carry on', async () => {
  const [pile, other] = [await addPile(server), await addPile(server)];
  const [link, otherLink] = [await dial(server, pile), await dial(server, other)];
  await link.call('Heartbeat', {});
  await server.app.commit((tx) => tx.deleteFrom('piles').where('id', '=', pile.id).execute());
  const [lost, kept] = await Promise.allSettled([link.start(at('10:00'), 0), otherLink.start(at('10:00'), 0)]);
  // A review may have found the pile gone, and closed its socket first.
  expect(lost.reason.message).toMatch(/InternalError|closed|not open/);
  expect(kept.status).toBe('fulfilled');
});

test('a command waits until the pile has spoken, and its calls are answered meanwhile', async () => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  link.answers.RemoteStartTransaction = null;
  await expect.poll(() => isOnline(pile)).toBe(true);
  const command = await start(pile);
  expect([await statusOf(command), link.received]).toEqual(['queued', []]);

  await link.call('Heartbeat', {});
  await expect.poll(() => link.received.map(({ action }) => action)).toContain('RemoteStartTransaction');
  await expect(link.call('Heartbeat', {})).resolves.toBeDefined();
  link.socket.terminate();
  await expect.poll(() => statusOf(command)).toBe('unknown');
});

test('a command for a pile that stays away expires, and is never sent', async () => {
  const pile = await addPile(server);
  const command = await start(pile);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3 * 60_000 });
  const link = await dial(server, pile);
  await link.call('Heartbeat', {});
  await expect.poll(() => statusOf(command)).toBe('expired');
  expect(link.received).toEqual([]);
});

test('the message log keeps only the latest', async () => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  const newest = async () => (await server.call(listPileMessages, { pileId: pile.id })).list[0];
  await expect.poll(newest).toMatchObject({ action: 'Connected' });
  await Promise.all(Array.from({ length: MESSAGES_KEPT + 50 }, () => link.call('Heartbeat', {})));
  await link.call('DataTransfer', { vendorId: 'acme', data: 'x'.repeat(10_000) });
  await expect.poll(newest).toMatchObject({ action: 'DataTransfer' });
  expect((await newest()).request).toHaveLength(2001);
  const { total } = await server.call(listPileMessages, { pileId: pile.id });
  expect(total).toBeGreaterThanOrEqual(MESSAGES_KEPT);
  expect(total).toBeLessThan(MESSAGES_KEPT + TRIM_AFTER);
});
