import { afterAll, expect, onTestFinished, test } from 'vitest';
import { getPileAccess } from '../../../contract/connections/connections';
import { deletePiles, editPile, getPile, listPiles } from '../../../contract/piles/piles';
import { listAreas } from '../../../contract/regions/areas';
import { addPile, at, dial, TEST_KEY } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const PILE = { protocol: 'ocpp1.6', ratedKw: 7 };

test('a made-up key is returned once, works, and is stored nowhere', async () => {
  const { id, password } = await server.call(editPile, { ...PILE, code: 'KEY-1' });
  await expect(dial(server, { code: 'KEY-1' }, { key: password })).resolves.toBeDefined();
  expect(await server.call(editPile, { ...PILE, id, code: 'KEY-1', name: 'Garage' })).toEqual({ id });
  const stored = [
    await server.app.db.selectFrom('piles').selectAll().execute(),
    await server.app.db.selectFrom('systemLog').selectAll().execute(),
  ];
  expect(JSON.stringify(stored)).not.toContain(password);
  expect(await server.call(getPile, { id })).not.toHaveProperty('keyHash');
});

test("an Editor registers piles, but cannot change a pile's key or delete it", async () => {
  const editor = await server.addUser(['Editor']);
  const { id } = await editor.call(editPile, { ...PILE, code: 'ED-1', password: TEST_KEY });
  expect((await editor.send(editPile, { ...PILE, id, code: 'ED-1', password: `${TEST_KEY}2` })).code).toBe(403);
  expect((await editor.send(deletePiles, { ids: [id] })).code).toBe(403);
});

test.each([
  [{ code: 'a/b' }, 'code'],
  [{ code: 'key-1' }, 'code'],
  [{ code: '123', protocol: 'ykc' }, 'code'],
  [{ ratedKw: 401 }, 'ratedKw'],
  [{ ratedKw: '' }, 'ratedKw'],
  [{ password: 'short' }, 'password'],
  [{ ownerId: 999_999 }, 'ownerId'],
  [{ tariffId: 999_999 }, 'tariffId'],
  [{ regionCode: '999999' }, 'regionCode'],
  [{ installedOn: '2026-02-30' }, 'installedOn'],
  [{ name: 'a\u0000b' }, 'name'],
])('%j is refused at %s', async (fields, field) => {
  const { data } = await server.send(editPile, { ...PILE, code: 'BAD-1', ...fields });
  expect(Object.keys(data.fields)).toEqual([field]);
});

test('an edit keeps what it leaves out, clears what is blank, and leaves a masked address intact', async () => {
  const address = '中北路 88 号 3 栋地下车库 B2-117';
  const pile = await addPile(server, { address, name: 'Garage', regionCode: '420106', installedOn: '2026-03-18' });
  const shown = await server.call(getPile, pile);
  expect(shown).toMatchObject({ address: '中北路 ****', regionName: '湖北省 武汉市 武昌区' });
  await server.call(editPile, { ...PILE, id: pile.id, code: pile.code, address: shown.address, name: '' });
  expect(await server.call(getPile, pile)).toMatchObject({
    name: null,
    installedOn: '2026-03-18',
    ownerId: pile.ownerId,
  });
  expect(await server.app.db.selectFrom('piles').select('address').where('id', '=', pile.id).execute()).toEqual([
    { address },
  ]);
});

test('an edit that carries the mask of an address that has since changed is stale', async () => {
  const pile = await addPile(server, { address: '中北路 88 号' });
  const { id, version, code, address } = await server.call(getPile, pile);
  await server.call(editPile, { ...PILE, id, version, code, address: '珞喻路 1037 号' });
  const stale = await server.send(editPile, { ...PILE, id, version, code, address });
  expect(stale).toMatchObject({ code: 409, data: { stale: true } });
});

test('an exact code comes first, and leading zeros stay', async () => {
  for (const code of ['007', '0071', '10072']) await server.call(editPile, { ...PILE, code });
  expect((await server.call(listPiles, { code: '007' })).list.map(({ code }) => code)).toEqual([
    '007',
    '10072',
    '0071',
  ]);
});

test('a charging pile is found by its status, and cannot be deleted once it has orders', async () => {
  const pile = await addPile(server);
  await (await dial(server, pile)).start(at('10:00'), 0);
  expect((await server.call(listPiles, { status: 'charging' })).list).toMatchObject([{ id: pile.id }]);
  expect((await server.call(listPiles, { sortBy: 'status' })).list[0].id).toBe(pile.id);
  expect((await server.send(deletePiles, { ids: [pile.id] })).msg).toContain('still has orders (1)');
});

test('the address for a charger follows PUBLIC_URL, and warns while only loopback is served', async () => {
  expect(await server.call(getPileAccess)).toMatchObject({
    ocppUrl: `${server.url.replace('http', 'ws')}/ocpp`,
    loopbackOnly: true,
  });
  const proxied = await startTestServer({ publicUrl: 'https://piles.example/homepile/' });
  onTestFinished(proxied.close);
  expect(await proxied.call(getPileAccess)).toMatchObject({
    ocppUrl: 'wss://piles.example/homepile/ocpp',
    loopbackOnly: false,
  });
  expect((await fetch(`${proxied.url}/homepile/api/health`)).status).toBe(200);
});

test('the region tree has every province, with its region and flags', async () => {
  const { list } = await server.call(listAreas);
  const count = (test) => list.filter(test).length;
  expect([list.length, count((each) => each.provinceLevelCity), count((each) => each.autonomousRegion)]).toEqual([
    34, 4, 5,
  ]);
  expect(list.find(({ code }) => code === '420000')).toMatchObject({ name: '湖北省', region: 'central' });
});
