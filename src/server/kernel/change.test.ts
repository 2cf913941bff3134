import { afterAll, expect, test, vi } from 'vitest';
import { addPile } from '../testing/test-pile';
import { startTestServer } from '../testing/test-server';
import { SYSTEM } from './actor';
import { changeRunner } from './change';
import { forbidden } from './refusal';

const server = await startTestServer();
afterAll(server.close);
const { db, commit, zone } = server.app;
const pile = await addPile(server);

const clerk = { ...SYSTEM, name: 'clerk', origin: { action: '/thing/do', ip: '::1', status: 200 } };
const rename = (tx, name) => tx.updateTable('piles').set({ name }).where('id', '=', pile.id).execute();
const nameNow = async () => (await db.selectFrom('piles').select('name').executeTakeFirst()).name;
const clerksLines = () => db.selectFrom('systemLog').select('subject').where('account', '=', 'clerk').execute();

function runner(listeners = []) {
  const told = [];
  const change = changeRunner({
    commit,
    zone,
    listeners,
    topics: { piles: 'pile', cards: 'card' },
    hints: { publish: (...hint) => told.push(hint) },
    piles: { wake: (id) => told.push(['wake', id]), recheck: async (ids) => told.push(['recheck', ids]) },
  });
  return { change, told };
}

test('a change logs itself, and hints the tables that it wrote', async () => {
  const { change, told } = runner();
  const relabel = (tx, { label }) => tx.updateTable('cards').set({ label }).execute();
  await commit((tx) => relabel(tx, { label: 'written elsewhere' }));
  await change(clerk, async ({ tx }) => {
    await rename(tx, 'garage');
    await relabel(tx, { label: 'spare' });
  });
  expect(told.map(([topic]) => topic)).toEqual(['pile', 'card', 'thing', 'systemLog']);
  expect(await clerksLines()).toEqual([{ subject: null }]);
});

test("hints go only to the record's department, piles are reached once each, and the system logs nothing", async () => {
  const { change, told } = runner();
  await change(SYSTEM, async ({ tx, audit, wakePile, recheckPile }) => {
    await rename(tx, 'garage');
    audit({ subject: 'HP', departmentIds: [7] });
    for (const reach of [wakePile, wakePile, recheckPile]) reach(pile.id);
  });
  expect(told).toEqual([
    ['pile', 7],
    ['recheck', [pile.id]],
    ['wake', pile.id],
  ]);
});

test('listeners run in order in the same transaction, and one that refuses undoes it all', async () => {
  const first = vi.fn(async ({ tx }, { name }) => rename(tx, name));
  const { change, told } = runner([{ renamed: first }, {}, { renamed: () => Promise.reject(forbidden()) }]);
  const before = [await nameNow(), await clerksLines()];
  const renaming = change(clerk, async ({ as, wakePile }) => {
    wakePile(pile.id);
    await as({ atMs: 5 }).emit('renamed', { name: 'shed' });
  });
  await expect(renaming).rejects.toMatchObject({ status: 403, reason: 'forbidden' });
  expect(first).toHaveBeenCalledWith(expect.objectContaining({ atMs: 5, actor: clerk }), { name: 'shed' });
  expect([await nameNow(), await clerksLines()]).toEqual(before);
  expect(told).toEqual([]);
});
