import { afterAll, expect, test, vi } from 'vitest';
import { MINUTE_MS } from '../../../calendar/business-time';
import { setPlan } from '../../../contract/owner-app/piles';
import { editSupply, listSupplyPiles } from '../../../contract/supplies/supplies';
import * as ykc from '../../../wire/ykc-messages';
import { passTime } from '../../testing/test-clock';
import { appOf } from '../../testing/test-owners';
import { startTestServer } from '../../testing/test-server';
import { addPileOf, logInYkc } from '../../testing/test-ykc';
import { runServerPlans } from '../power/server-plans';

vi.useFakeTimers({ toFake: ['Date'], now: new Date('2026-08-12T22:59:00+08:00') });
const server = await startTestServer({ ykcPort: '0' });
afterAll(server.close);

const { db } = server.app;

async function plannedPile() {
  const pile = await addPileOf(server, 'ykc', { ratedKw: 7 });
  await (await appOf(server, pile)).call(setPlan, { code: pile.code, plan: { kind: 'valley' } });
  const link = await logInYkc(server, pile);
  async function plug(plugged) {
    link.send(ykc.realtime, { gun: 1, status: 2, plugged });
    await link.settled();
  }
  return { ...pile, plug };
}

async function startedIds() {
  await runServerPlans(server.app);
  const starts = await db.selectFrom('commands').select('pileId').where('action', '=', 'start').orderBy('id').execute();
  return [...new Set(starts.map(({ pileId }) => pileId))];
}

/** The clock stands still in these tests, and the planner looks at a quiet supply only once it has moved. */
function eventually(read) {
  const later = () => {
    passTime(2000);
    return read();
  };
  return expect.poll(later, { interval: 500 });
}

test('of YKC piles whose plans open together, the server starts only those that the supply has room for', async () => {
  const stateOf = async ({ id }) =>
    (await server.call(listSupplyPiles, { supplyId })).list.find((pile) => pile.id === id).state;
  const piles = [await plannedPile(), await plannedPile(), await plannedPile()];
  const [latecomer, first, second] = piles;
  const wired = piles.map(({ code }) => ({ code, phase: 'L1' }));
  const { id: supplyId } = await server.call(editSupply, { name: '车库', maxAmps: 40, piles: wired });
  await first.plug(1);
  await second.plug(1);

  // The plans' round comes first here, before the planner has seen the hours open.
  passTime(MINUTE_MS);
  expect((await startedIds()).length).toBeLessThan(2);
  await eventually(startedIds).toEqual([first.id]);
  expect(await stateOf(second)).toBe('queued');

  // A start that is on its way keeps its room.
  await latecomer.plug(1);
  await eventually(() => stateOf(latecomer)).toBe('queued');
  expect(await startedIds()).toEqual([first.id]);

  await first.plug(0);
  await eventually(startedIds).toEqual([first.id, latecomer.id]);
});
