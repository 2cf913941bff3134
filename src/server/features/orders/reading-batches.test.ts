import { afterAll, expect, test } from 'vitest';
import { addPile, at, dial, ordersOf } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';
import { CROWD } from './reading-batches';

const server = await startTestServer();
afterAll(server.close);

/** Enough readings in one message to be stored as a batch. They show 1 kWh by 23:00, when the valley begins. */
function crowd(link, transactionId) {
  const meterValue = Array.from({ length: CROWD }, (_, index) => ({
    timestamp: new Date(Date.parse(at('23:00')) - index * 1000).toISOString(),
    sampledValue: [{ value: '1000' }],
  }));
  return link.call('MeterValues', { connectorId: 1, transactionId, meterValue });
}

async function charging() {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  return { pile, link, id: await link.start(at('19:30'), 0) };
}

test('a stop is priced from readings that are still in a batch, as from any others', async () => {
  const [crowded, plain] = [await charging(), await charging()];
  await plain.link.sample(plain.id, new Date(Date.parse(at('23:00')) - (CROWD - 1) * 1000).toISOString(), {
    value: '1000',
  });
  await plain.link.sample(plain.id, at('23:00'), { value: '1000' });
  await crowd(crowded.link, crowded.id);
  for (const { link, id } of [crowded, plain]) await link.stop(id, at('25:30'), 21_000);

  const [[first], [second]] = [await ordersOf(server, crowded.pile), await ordersOf(server, plain.pile)];
  expect(first).toMatchObject({ status: 'finished', estimated: false, amountFen: second.amountFen });
});

test("a batch outlives a restart, is filed once however often it came, and never on another pile's order", async () => {
  const [own, other] = [await charging(), await charging()];
  await crowd(own.link, other.id);
  await crowd(own.link, own.id);
  await crowd(own.link, own.id);
  await server.restart();

  await expect.poll(() => ordersOf(server, own.pile)).toMatchObject([{ status: 'charging', energyWh: 1000 }]);
  const stored = await server.app.db.selectFrom('readings').select('orderId').where('orderId', '>=', own.id).execute();
  expect(stored).toEqual(Array(CROWD).fill({ orderId: own.id }));
});
