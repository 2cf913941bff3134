import { once } from 'node:events';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { listNotices } from '../../../contract/accounts/notices';
import { getUserInfo, signOut } from '../../../contract/accounts/session';
import { listCommands, sendCommand } from '../../../contract/commands/commands';
import { uploadFile } from '../../../contract/files/files';
import { editOwner } from '../../../contract/owners/owners';
import { getPile, resetPileKey } from '../../../contract/piles/piles';
import { outcomeOf } from '../../testing/test-commands';
import { upload } from '../../testing/test-files';
import { addPile, at, dial, ordersOf } from '../../testing/test-pile';
import { twoNodes } from '../../testing/test-process';
import { clientOf } from '../../testing/test-server';
import { LOCKS } from '../db/postgres-locks';

const isOnline = async (node, pile) => (await node.call(getPile, pile)).online;

describe.skipIf(!process.env.TEST_DATABASE_URL)('two nodes on PostgreSQL', { timeout: 120_000 }, () => {
  test('what is done through one works on the other', async () => {
    const [a, b] = (await twoNodes()).nodes;
    const pile = await addPile(a);
    const link = await dial(b, pile);
    await link.call('Heartbeat', {});
    expect(await outcomeOf(a, pile, { action: 'start' })).toMatchObject({ status: 'accepted' });
    expect(link.received.map(({ action }) => action)).toEqual(['RemoteStartTransaction']);

    const stream = await fetch(`${a.url}/api/events`, { headers: { authorization: `Bearer ${a.token}` } });
    const reader = stream.body.pipeThrough(new TextDecoderStream()).getReader();
    await link.charge(at('19:30'), at('25:30'), 42_000);
    for (let heard = ''; !heard.includes('"order"'); ) heard += (await reader.read()).value;
    await reader.cancel();
    expect(await ordersOf(a, pile)).toMatchObject([{ amountFen: 2559 }]);

    await link.call('StatusNotification', { connectorId: 1, status: 'Faulted', errorCode: 'GroundFailure' });
    await expect.poll(async () => (await b.call(listNotices)).list).toHaveLength(1);

    const file = await a.call(uploadFile, upload('a photo'));
    expect(await (await fetch(`${b.url}/${file.url}`)).text()).toBe('a photo');

    const elsewhere = clientOf(() => b.url, a.token);
    expect((await elsewhere.send(getUserInfo)).code).toBe(200);
    await a.call(signOut);
    expect((await elsewhere.send(getUserInfo)).code).toBe(401);
  });

  test('a pile has one socket, and a new key closes it, whichever node holds it', async () => {
    const [a, b] = (await twoNodes()).nodes;
    const pile = await addPile(a);
    const old = await dial(a, pile);
    await old.call('Heartbeat', {});
    const [link] = await Promise.all([dial(b, pile), once(old.socket, 'close')]);
    await link.call('Heartbeat', {});
    expect(await isOnline(a, pile)).toBe(true);

    await Promise.all([a.call(resetPileKey, pile), once(link.socket, 'close')]);
    await expect.poll(() => isOnline(a, pile)).toBe(false);
  });

  test('of two edits of one version through different nodes, one wins', async () => {
    const { nodes } = await twoNodes();
    for (let round = 0; round < 10; round++) {
      const owner = { name: 'Owner', phone: `1391111000${round}` };
      const { id } = await nodes[0].call(editOwner, owner);
      const replies = await Promise.all(
        nodes.map((node) => node.send(editOwner, { ...owner, id, version: 1, note: node.url })),
      );
      expect(replies.map(({ code }) => code).sort()).toEqual([200, 409]);
    }
  });

  test('the leader is killed in the middle of a charge, and the other finishes it', async () => {
    const [leader, other] = (await twoNodes()).nodes;
    const [pile, bystander] = [await addPile(other), await addPile(other)];
    await (await dial(other, bystander)).call('Heartbeat', {});
    const first = await dial(leader, pile);
    const id = await first.start(at('19:30'), 0);
    await first.sample(id, at('21:30'), { value: '14000' });
    first.answers.RemoteStopTransaction = null;
    const command = await other.call(sendCommand, { code: pile.code, action: 'stop' });
    await expect.poll(() => first.received).toHaveLength(1);

    leader.child.kill('SIGKILL');
    await expect.poll(() => isOnline(other, pile)).toBe(false);
    expect(await isOnline(other, bystander)).toBe(true);
    expect((await other.call(listCommands, command)).list).toMatchObject([{ status: 'unknown' }]);

    const second = await dial(other, pile);
    await second.sample(id, at('21:30'), { value: '14000' });
    await second.sample(id, at('23:00'), { value: '24500' });
    // Only the leader prices a running charge.
    await expect.poll(() => ordersOf(other, pile)).toMatchObject([{ status: 'charging', energyWh: 24_500 }]);
    await second.stop(id, at('25:30'), 42_000);
    expect(await ordersOf(other, pile)).toMatchObject([{ status: 'finished', amountFen: 2559, flags: [] }]);
    expect(second.received).toEqual([]);
  });

  test('a node that was taken for dead claims its piles again', async () => {
    const { nodes, location } = await twoNodes();
    const [leader, other] = nodes;
    const pile = await addPile(leader);
    const link = await dial(other, pile);
    await link.call('Heartbeat', {});

    const client = new pg.Client(location.databaseUrl);
    await client.connect();
    onTestFinished(() => client.end());
    other.child.kill('SIGSTOP');
    await client.query(`
      select pg_terminate_backend(pid) from pg_locks
      where classid = ${LOCKS.node} and database = (select oid from pg_database where datname = current_database())
        and objid::text = (select split_part("linkId", ':', 1) from piles)`);
    // It may have been stopped with the write lock in hand.
    await client.query(`
      select pg_terminate_backend(pid) from pg_stat_activity
      where datname = current_database() and state = 'idle in transaction'`);
    await expect.poll(() => isOnline(leader, pile), { timeout: 50_000 }).toBe(false);

    other.child.kill('SIGCONT');
    await expect.poll(() => isOnline(leader, pile)).toBe(true);
    expect(await outcomeOf(leader, pile, { action: 'start' })).toMatchObject({ status: 'accepted' });
  });
});
