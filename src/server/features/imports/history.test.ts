import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { HOUR_MS } from '../../../calendar/business-time';
import { getImport, IMPORTS, listImportRemarks, listImports, takeImportKeys } from '../../../contract/imports/imports';
import { listPiles } from '../../../contract/piles/piles';
import { upload } from '../../testing/test-files';
import { startTestServer } from '../../testing/test-server';
import { pruneImports } from './jobs';

const server = await startTestServer();
afterAll(server.close);
afterEach(() => vi.useRealTimers());

async function imported(client, file) {
  const { id } = await client.call(IMPORTS.pile.start, upload(file));
  await expect.poll(async () => (await client.call(getImport, { id })).status).toBe('done');
  return { id };
}

test('keys are given once, and what an import leaves is seen only by whoever sent it', async () => {
  const editor = await server.addUser(['Editor']);
  const id = '11010519491231002X';
  const run = await imported(editor, `桩编号,协议,功率,手机号,身份证\nA1,1.6,7,,${id}\nA2,1.6,7,${id},${id}\n`);
  expect(await editor.call(getImport, run)).toMatchObject({ total: 2, added: 1, rejected: 1, keysWaiting: 1 });
  const [remark] = (await editor.call(listImportRemarks, run)).list;
  expect(remark.cells.map(({ typed }) => typed)).toEqual(['A2', '1.6', '7', '****']);
  expect(JSON.stringify(await server.app.db.selectFrom('importRemarks').selectAll().execute())).not.toContain(
    '19491231',
  );

  for (const endpoint of [getImport, listImportRemarks, takeImportKeys])
    expect((await server.send(endpoint, run)).code).toBe(404);
  expect((await server.call(listImports)).total).toBe(0);
  expect((await editor.call(takeImportKeys, run)).keys).toEqual([
    { code: 'A1', password: expect.stringMatching(/^\w{20}$/) },
  ]);
  expect((await editor.send(takeImportKeys, run)).code).toBe(409);
});

test('rejected rows and keys are dropped after a day', async () => {
  const run = await imported(server, '桩编号,协议,功率\nB1,1.6,7\nB2,1.6,\n');
  async function leftAfter(hours) {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + hours * HOUR_MS });
    while (await pruneImports(server.app.db, server.app.commit));
    vi.useRealTimers();
    const { keysWaiting, remarksKept, rejected } = await server.call(getImport, run);
    return [keysWaiting, remarksKept, rejected];
  }
  expect(await leftAfter(23)).toEqual([1, 1, 1]);
  expect(await leftAfter(25)).toEqual([0, 0, 1]);
});

test('a restart interrupts an import and loses no key, and the same file finishes it', async () => {
  const file = `桩编号,协议,功率\n${Array.from({ length: 550 }, (_, n) => `LONG${n},1.6,7`).join('\n')}`;
  const firstSlice = new Promise((resolve) =>
    server.app.hints.subscribe((topic) => topic === 'pile' && resolve(topic)),
  );
  const starting = server.call(IMPORTS.pile.start, upload(file));
  await firstSlice;
  await server.importQueue.stop();
  const run = await starting;
  await server.restart();

  const { status, added } = await server.call(getImport, run);
  expect(status).toBe('interrupted');
  expect((await server.call(takeImportKeys, run)).keys).toHaveLength(added);
  expect(await server.call(IMPORTS.pile.run, upload(file))).toMatchObject({ added: 550 - added, unchanged: added });
  expect((await server.call(listPiles, { code: 'LONG' })).total).toBe(550);
});
