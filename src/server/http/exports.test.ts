import { afterAll, expect, test } from 'vitest';
import { editDepartment } from '../../contract/accounts/departments';
import { editRole } from '../../contract/accounts/roles';
import { IMPORTS } from '../../contract/imports/imports';
import { rowOfList } from '../../contract/kernel/exports';
import { editOwner } from '../../contract/owners/owners';
import { deletePiles, editPile, listPiles } from '../../contract/piles/piles';
import { SYSTEM } from '../kernel/actor';
import { upload } from '../testing/test-files';
import { addPile, at, dial } from '../testing/test-pile';
import { startTestServer } from '../testing/test-server';
import { apiRoutes } from '../wiring/routes';

const server = await startTestServer();
afterAll(server.close);

const ask = (path, query = {}, { token } = server) =>
  fetch(`${server.url}/api${path}/export?${new URLSearchParams(query)}`, {
    headers: { authorization: `Bearer ${token}` },
  });
const csv = async (...request) => Buffer.from(await (await ask(...request)).arrayBuffer()).toString();
const rowsOf = async (response) =>
  (await response.text())
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

test('a CSV opens in Excel: marked as UTF-8, codes and formulas as text, business time, and masked', async () => {
  const owner = await server.call(editOwner, { name: '=HYPERLINK("x"),张', phone: '13912340001' });
  const fields = { protocol: 'ykc', ratedKw: 7, ownerId: owner.id, address: '武汉市洪山区珞喻路1037号' };
  await server.call(editPile, { code: '00320100000001', ...fields });
  const text = await csv('/pile/getList', { code: '0032', status: '' });
  expect(text).toMatch(/^\uFEFFid,version,code,.*\r\n\d+,1,"\t00320100000001",.*\r\n$/);
  expect(text).toContain(`"'=HYPERLINK(""x""),张"`);
  expect(text).toContain(',武汉市洪****,');
  expect(await csv('/owner/getList')).toContain(',139****0001,');

  const pile = await addPile(server);
  await (await dial(server, pile)).charge(at('19:30'), at('25:30'), 42_000);
  expect(await csv('/order/getList', { pileCode: pile.code })).toMatch(/,\d{4}-\d\d-\d\d 19:30:00,.*,42000,2559,/);
});

test("it has the list's permission and department, and is logged without what was typed", async () => {
  const { id: departmentId } = await server.call(editDepartment, { name: 'Depot' });
  await server.call(editRole, { role: 'Local', btnRolesCheckedList: ['read:pile'], limitedToDepartment: true });
  const local = await server.addUser(['Local'], departmentId);
  const { code } = await addPile(server, { departmentId });
  expect(await rowsOf(await ask('/pile/getList', { format: 'ndjson', ownerName: '车主' }, local))).toMatchObject([
    { code },
  ]);
  expect((await ask('/owner/getList', {}, local)).status).toBe(403);
  expect((await ask('/pile/getList', {}, { token: 'none' })).status).toBe(401);
  expect((await ask('/pile/getList', { status: 'nope' })).status).toBe(400);

  const lines = server.app.db
    .selectFrom('systemLog')
    .select(['action', 'detail'])
    .where('account', '=', local.username);
  expect(await lines.where('action', 'like', '%export').execute()).toEqual([
    { action: '/pile/getList/export', detail: '{"rows":1,"filters":["ownerName"]}' },
  ]);
});

test('every list exports the rows that it shows, in each of its orders', async () => {
  const { id: pileId } = await addPile(server);
  const lists = apiRoutes(server.app.settings, server.importQueue).filter(({ endpoint }) => rowOfList(endpoint));
  let compared = 0;
  for (const { endpoint } of lists) {
    for (const sortBy of ['', ...(endpoint.input.shape.sortBy?.unwrap().options ?? [])]) {
      const query = { sortBy, ...(endpoint.input.safeParse({}).success || { pileId }) };
      const shown = await server.send(endpoint, { ...query, pageSize: 1000 });
      const exported = await ask(endpoint.path, { ...query, format: 'ndjson' });
      expect([endpoint.path, sortBy, exported.status]).toEqual([endpoint.path, sortBy, shown.code]);
      if (!exported.ok) continue;
      const ids = (rows) => [endpoint.path, sortBy, rows.map(({ id }) => id)];
      expect(ids(await rowsOf(exported))).toEqual(ids(shown.data.list));
      compared++;
    }
  }
  expect(compared).toBeGreaterThan(lists.length);
});

test('rows that come and go during an export neither lose nor double any other', async () => {
  const codes = Array.from({ length: 350 }, (_, n) => `MOVING${n}`);
  await server.call(IMPORTS.pile.run, upload(`桩编号,协议,功率\n${codes.map((code) => `${code},1.6,7`).join('\n')}`));
  const { handle } = apiRoutes(server.app.settings, server.importQueue).find(({ endpoint }) => endpoint === listPiles);
  const view = { db: server.app.db, actor: SYSTEM };
  const snapshot = { db: view.db };
  const page = async (pageNo) =>
    (await handle({ app: server.app, view, actor: SYSTEM, input: { code: 'MOVING', pageNo, pageSize: 100, snapshot } }))
      .list;

  const first = await page(1);
  await server.call(deletePiles, { ids: first.slice(0, 30).map(({ id }) => id) });
  const second = await page(2);
  for (const code of ['MOVING-A', 'MOVING-B']) await server.call(editPile, { code, protocol: 'ocpp1.6', ratedKw: 7 });
  const all = [...first, ...second, ...(await page(3)), ...(await page(4))];
  expect(all.map(({ code }) => code)).toEqual(codes.toReversed());
  expect(await rowsOf(await ask('/pile/getList', { format: 'ndjson', code: 'MOVING' }))).toHaveLength(322);
});
