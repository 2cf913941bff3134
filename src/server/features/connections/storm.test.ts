import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { standAlone } from '../../platform/cluster/cluster';
import { groupCommit } from '../../platform/db/group-commit';
import { addPile } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';
import { COMMAND_KINDS } from '../../wiring/command-kinds';
import { raiseAlarm } from '../alarms/store';
import { startFleet } from './fleet';
import { TRIM_AFTER } from './message-log';

/** Takes piles through the end of an outage, each step at once. Returns the statements and hints that it cost. */
async function storm(count) {
  const server = await startTestServer();
  onTestFinished(server.close);
  const piles = [];
  while (piles.length < count) piles.push(await addPile(server));
  await server.app.commit(async (tx) => {
    for (const { id } of piles) await raiseAlarm(tx, { pileId: id, cause: 'offline' }, Date.now());
  });

  const statements = new Set();
  const db = server.app.db.withPlugin({
    transformQuery: ({ queryId, node }) => statements.add(queryId) && node,
    transformResult: async ({ queryId, result }) => statements.add(queryId) && result,
  });
  const store = groupCommit(db);
  const hints = { publish: vi.fn() };
  // The fleet's periodic jobs get timers that never fire, so only the piles cause statements.
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const fleet = await startFleet({ ...server.app, db, commit: store.commit, hints }, standAlone(), COMMAND_KINDS);
  vi.useRealTimers();
  const ports = await Promise.all(piles.map(async ({ code }) => fleet.attach(await fleet.find(code), { close() {} })));
  for (const step of [
    (port) => port.boot({ vendor: 'Acme', firmware: '1.0' }),
    (port) => port.workLimits(),
    (port) => port.priceTable(),
    (port) => port.ready(),
    (port) => port.status({ connector: 1, status: 'pluggedIn', faults: [], atMs: null }),
    (port) => port.state({ connector: 1, status: 'available', atMs: null }),
    (port) => port.authorize('A1'),
    (port) => port.detach(),
  ]) {
    await Promise.all(ports.map(step));
  }
  await store.drained();
  for (const port of ports)
    for (let line = 0; line < TRIM_AFTER; line++) port.log({ direction: 'in', action: 'Heartbeat' });
  await fleet.stop();
  await nextTurn();

  const stored = (table) => server.app.db.selectFrom(table).selectAll().execute();
  expect(await stored('piles')).toMatchObject(piles.map(() => ({ vendor: 'Acme', status: 'available', linkId: null })));
  expect(await stored('alarms')).toMatchObject(piles.map(() => ({ endedAtMs: expect.any(Number) })));
  expect(await stored('pileMessages')).toHaveLength(count * TRIM_AFTER);
  return { statements: statements.size, hints: hints.publish.mock.calls.length };
}

test('twelve piles that come back at once cost the statements and hints of three', async () => {
  const few = await storm(3);
  expect(few.statements).toBeGreaterThan(10);
  expect(await storm(12)).toEqual(few);
});
