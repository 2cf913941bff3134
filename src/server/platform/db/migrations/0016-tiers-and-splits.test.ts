import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { correctOrder } from '../../../../contract/corrections/corrections';
import { getOrder } from '../../../../contract/orders/orders';
import { getStatement, getStatementTotals } from '../../../../contract/statements/statements';
import { createServer } from '../../../app';
import { readRecorded } from '../../../testing/releases/recording';
import { clientOf, emptyStore } from '../../../testing/test-server';
import { restore } from '../../backup/restore';
import { readSettings } from '../../settings';

const RELEASE = 'f362d0e';

test('a month that the release closed shows no split, and only later changes to it are adjustments', async () => {
  const { atMs, tokens } = JSON.parse(readRecorded(RELEASE, 'sqlite/recording.json').toString());
  vi.useFakeTimers({ toFake: ['Date'], now: atMs });
  const store = await emptyStore();
  const settings = readSettings({ port: '0', logLevel: 'error', ...store.location });
  const file = join(settings.dataDir, 'backup');
  writeFileSync(file, readRecorded(RELEASE, 'sqlite/backup.db'));
  await restore(settings, file);
  const server = await createServer(settings);
  onTestFinished(async () => {
    await server.close();
    await store.remove();
    vi.useRealTimers();
  });
  const url = await server.listen();
  const { call } = clientOf(() => url, tokens.admin);

  // October is closed with order 1. Order 2 is of October too, but arrived afterwards.
  const october = await call(getStatement, { ownerId: 1, month: '2026-10' });
  const unsplit = { electricityFen: null, serviceFen: null, surchargeFen: null, unsplitFen: 784 };
  expect(october).toMatchObject({ ...unsplit, totalFen: 784, lines: [{ ...unsplit, pileCode: expect.any(String) }] });
  expect(await call(getStatementTotals, { month: '2026-10' })).toMatchObject(unsplit);
  const november = () => call(getStatement, { ownerId: 1, month: '2026-11' });
  expect((await november()).lines).toMatchObject([{ orderId: 2, amountFen: 320, unsplitFen: 0 }]);

  const { electricityFen, serviceFen, lines } = await call(getOrder, { id: 1 });
  expect(serviceFen).toBe(lines.reduce((sum, line) => sum + line.serviceFen, 0));
  await call(correctOrder, { id: 1, amountFen: 0, reason: 'Goodwill' });
  expect(await call(getStatement, { ownerId: 1, month: '2026-10' })).toEqual(october);
  expect((await november()).lines[0]).toMatchObject({
    electricityFen: -electricityFen,
    serviceFen: 0 - serviceFen,
    unsplitFen: 0,
  });
  expect(await call(getStatementTotals, { month: '2026-11' })).toMatchObject({
    adjustmentFen: 320 - 784,
    unsplitFen: 0,
  });
});
