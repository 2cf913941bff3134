import { once } from 'node:events';
import { afterAll, expect, test } from 'vitest';
import { sendCommand } from '../../../contract/commands/commands';
import { getPile } from '../../../contract/piles/piles';
import { standAlone } from '../../platform/cluster/cluster';
import { outcomeOf } from '../../testing/test-commands';
import { addPile, dial } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';
import { COMMAND_KINDS } from '../../wiring/command-kinds';
import { hashPileKey } from '../piles/keys';
import { linkedPiles, markOnline } from '../piles/presence';
import { startFleet } from './fleet';
import { dropStaleLinks } from './review';

const server = await startTestServer();
/** A second node on the same store, all of whose news is lost. */
const thawed = await startFleet(server.app, standAlone(), COMMAND_KINDS);
afterAll(() => thawed.stop().then(server.close));

const isOnline = async (pile) => (await server.call(getPile, pile)).online;
const linkIdOf = async ({ id }) => (await linkedPiles(server.app.db, [id])).get(id).linkId;

async function connected() {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  await link.call('Heartbeat', {});
  return { pile, link, linkId: await linkIdOf(pile) };
}

test('piles whose dead sockets another node serves keep their connections, and get their commands', async () => {
  const fleet = [await connected(), await connected(), await connected()];
  for (const { pile } of fleet) {
    const port = await thawed.attach(await thawed.find(pile.code), { close() {} });
    await server.fleet.recheck([pile.id]);
    port.detach();
    await server.call(sendCommand, { code: pile.code, action: 'start' });
  }
  for (const { pile, link, linkId } of fleet) {
    await expect.poll(() => link.received).toMatchObject([{ action: 'RemoteStartTransaction' }]);
    expect(await linkIdOf(pile)).toBe(linkId);
  }
});

test('a new key cuts a pile off though the news was lost, unless the pile itself accepted it', async () => {
  const [rekeyed, rotated] = [await connected(), await connected()];
  expect(await outcomeOf(server, rotated.pile, { action: 'rotateKey' })).toMatchObject({ status: 'accepted' });
  const closed = once(rekeyed.link.socket, 'close');
  await server.app.commit((tx) =>
    tx
      .updateTable('piles')
      .set({ keyHash: hashPileKey('another') })
      .where('id', '=', rekeyed.pile.id)
      .execute(),
  );
  await closed;
  await server.fleet.recheck([rotated.pile.id]);
  await expect(rotated.link.call('Heartbeat', {})).resolves.toBeDefined();
});

test('a link that its node does not hold is dropped, but not one that it is still storing', async () => {
  const { pile, linkId } = await connected();
  const [nodeId] = linkId.split(':');
  const lost = await addPile(server);
  await server.app.commit((tx) => markOnline(tx, [{ pileId: lost.id, linkId: `${nodeId}:0` }], Date.now()));
  await dropStaleLinks(server.app, Number(nodeId), { connections: new Map(), attaching: new Set([linkId]) });
  expect([await isOnline(lost), await isOnline(pile)]).toEqual([false, true]);
});
