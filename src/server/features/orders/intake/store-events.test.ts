import { afterAll, expect, test } from 'vitest';
import { getPile } from '../../../../contract/piles/piles';
import { addPile, at, ordersOf } from '../../../testing/test-pile';
import { startTestServer } from '../../../testing/test-server';
import { storeChargeEvents } from './store-events';

const server = await startTestServer();
afterAll(server.close);
const { commit, zone } = server.app;

const moment = (clock, wh) => ({ atMs: Date.parse(at(clock)), milliWh: wh * 1000 });
const [START, MIDDLE, END] = [moment('19:30', 0), moment('23:00', 1000), moment('25:30', 21_000)];
const READING = { atMs: MIDDLE.atMs, readings: [{ ...MIDDLE, powerW: null }] };
const STOP = { atMs: END.atMs, end: { ...END, reason: 'Local' } };
const named = { by: 'name', name: 'a-charge' };

/** A whole charge in each way of naming it. Each message is made from the pile and its order's id. */
const CHARGES = {
  byId: [
    ({ tag }) => ({ ref: { by: 'start' }, connector: 1, tag, atMs: START.atMs, start: START }),
    (_, id) => ({ ref: { by: 'id', id }, connector: 1, ...READING }),
    (_, id) => ({ ref: { by: 'id', id }, ...STOP }),
  ],
  byPlaceholder: [
    ({ tag }) => ({ ref: { by: 'start' }, connector: 1, tag, atMs: START.atMs, start: START }),
    () => ({ ref: { by: 'guess', isPlaceholder: true }, connector: 1, ...READING }),
    () => ({ ref: { by: 'guess', isPlaceholder: true }, ...STOP }),
  ],
  byName: [
    ({ tag }) => ({ ref: named, sequence: 0, connector: 1, tag, atMs: START.atMs, start: START }),
    () => ({ ref: named, sequence: 1, ...READING }),
    () => ({ ref: named, sequence: 2, ...STOP }),
  ],
};

/** Stores one batch, and returns its replies with the number of statements that it took. */
function storeBatch(arrivals) {
  return commit(async (tx) => {
    let statements = 0;
    const counting = tx.withPlugin({
      transformQuery: ({ node }) => node,
      async transformResult({ result }) {
        statements++;
        return result;
      },
    });
    const filled = arrivals.map(({ pileId, event }) => ({
      pileId,
      arrivedAtMs: Date.now(),
      event: { connector: null, tag: null, readings: [], ...event },
    }));
    return { replies: await storeChargeEvents(counting, zone, filled), statements };
  });
}

/** Has `each` piles of every kind charge at once. Returns the piles, and the statements of each of the three batches. */
async function chargeTogether(each) {
  const piles = [];
  for (const messages of Object.values(CHARGES)) {
    for (let n = 0; n < each; n++) piles.push({ ...(await addPile(server)), messages });
  }
  const counts = [];
  let ids = [];
  for (const step of [0, 1, 2]) {
    const batch = await storeBatch(
      piles.map((pile, n) => ({ pileId: pile.id, event: pile.messages[step](pile, ids[n]) })),
    );
    if (step === 0) ids = batch.replies.map(({ orderId }) => orderId);
    counts.push(batch.statements);
  }
  return { piles, ids, counts };
}

test('a batch of 30 piles takes as many statements as one of 3, and every way of naming a charge gives the same bill', async () => {
  const [few, many] = [await chargeTogether(1), await chargeTogether(10)];
  expect(many.counts).toEqual(few.counts);
  expect(Math.max(...many.counts)).toBeLessThan(25);

  const [{ amountFen }] = await ordersOf(server, few.piles[0]);
  expect(amountFen).toBeGreaterThan(0);
  for (const [n, pile] of many.piles.entries()) {
    expect(await ordersOf(server, pile)).toMatchObject([
      { id: many.ids[n], ownerId: pile.ownerId, status: 'finished', energyWh: 21_000, estimated: false, amountFen },
    ]);
  }
});

test('a stop that is dated before its start still frees the connector', async () => {
  const pile = await addPile(server);
  const { replies } = await storeBatch([{ pileId: pile.id, event: CHARGES.byId[0](pile) }]);
  const end = { ...moment('18:00', 0), reason: 'Local' };
  await storeBatch([{ pileId: pile.id, event: { ref: { by: 'id', id: replies[0].orderId }, atMs: end.atMs, end } }]);
  expect((await server.call(getPile, pile)).connectors).toMatchObject([{ number: 1, status: 'available' }]);
});
