import { afterAll, expect, test } from 'vitest';
import { IMPORTS } from '../../../contract/imports/imports';
import { upload } from '../../testing/test-files';
import { addPile, at, dial, ordersOf } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const run = ({ code }, ...rows) =>
  server.call(
    IMPORTS.order.run,
    upload(['桩编号,开始时间,结束时间,电量,枪号', ...rows.map((row) => `${code},${row}`)].join('\n')),
  );
const [from, to] = [at('19:30'), at('25:30')];
const later = (instant, ms) => new Date(Date.parse(instant) + ms).toISOString();
const outcomes = async (pile) =>
  (await ordersOf(server, pile)).map(({ status, flags }) => [status, ...flags].join(' ')).sort();

async function reported() {
  const pile = await addPile(server);
  await (await dial(server, pile)).charge(later(from, 417), later(to, 903), 42_000);
  return pile;
}

test.each([
  ['without its milliseconds', `${from},${to},42,`],
  ['with its energy rounded otherwise', `${from},${to},41.9,`],
  ['as it ran', `${from},,20,`],
])('a charge that the pile reported is not added again %s', async (_, row) => {
  const pile = await reported();
  expect(await run(pile, row)).toMatchObject({ added: 0, rejected: [] });
  expect(await outcomes(pile)).toEqual(['finished']);
});

test.each([
  ['overlaps it', `${at('20:00')},${at('23:00')},10,`],
  ['is the same on another connector', `${from},${to},42,2`],
])('a row that %s waits in review, with a note', async (_, row) => {
  const pile = await reported();
  expect(await run(pile, row)).toMatchObject({
    added: 1,
    inReview: 1,
    notes: [{ reason: expect.stringContaining('may be the same one') }],
  });
  expect(await outcomes(pile)).toEqual(['finished', 'review mayBeDuplicate']);
});

test('a row with no id supplies a missing end', async () => {
  const pile = await addPile(server);
  await run(pile, `${from},,20,`);
  expect(await run(pile, `${from},${to},42,`)).toMatchObject({ added: 0, updated: 1 });
  expect(await ordersOf(server, pile)).toMatchObject([{ status: 'finished', amountFen: 2559 }]);
});

test('a charge that the pile reports after its import waits in review', async () => {
  const pile = await addPile(server);
  await run(pile, `${from},${to},42,`);
  await (await dial(server, pile)).charge(later(from, 417), to, 42_000);
  expect(await outcomes(pile)).toEqual(['finished', 'review mayBeDuplicate']);
});

test('imported charges that overlap but plainly differ are billed, with a flag', async () => {
  const pile = await addPile(server);
  await run(pile, `${from},${to},42,`, `${at('20:00')},${at('21:00')},3,`);
  expect(await outcomes(pile)).toEqual(['finished', 'finished overlapsAnother']);
});
