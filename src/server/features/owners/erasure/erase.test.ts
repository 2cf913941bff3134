import { sql } from 'kysely';
import { afterAll, expect, test } from 'vitest';
import { listPileMessages } from '../../../../contract/connections/connections';
import { IMPORTS } from '../../../../contract/imports/imports';
import { rowOfList } from '../../../../contract/kernel/exports';
import { endOrder, listOrders } from '../../../../contract/orders/orders';
import { editCard } from '../../../../contract/owners/cards';
import { editCar } from '../../../../contract/owners/cars';
import { editOwner, getOwner } from '../../../../contract/owners/owners';
import { eraseOwner, revealPhone } from '../../../../contract/owners/privacy';
import { editPile, revealAddress } from '../../../../contract/piles/piles';
import { upload } from '../../../testing/test-files';
import { addPile, at, dial, TEST_KEY } from '../../../testing/test-pile';
import { startTestServer } from '../../../testing/test-server';
import { apiRoutes } from '../../../wiring/routes';
import { MEASURES } from '../../orders/measures';

const server = await startTestServer();
afterAll(server.close);
const editor = await server.addUser(['Editor']);

const [NAME, PHONE, ADDRESS, TAG] = ['欧阳锦程', '13957281046', '武汉市洪山区珞喻路1037号', 'SECRET77'];
const [VIN, PLATE] = ['LGXCE4CB0P0000001', '鄂AD12345'];
const owner = await server.call(editOwner, { name: NAME, phone: PHONE, note: '家人 137 6655 4433，周末在家' });
const tariffId = 1;
const fields = { code: 'HOME1', protocol: 'ocpp1.6', ratedKw: 11, password: TEST_KEY, tariffId };
const pile = await server.call(editPile, { ...fields, name: '欧阳家', ownerId: owner.id, address: ADDRESS });
const car = await server.call(editCar, { ownerId: owner.id, vin: VIN, plate: PLATE });
await server.call(editCard, { ownerId: owner.id, tag: TAG, carId: car.id });
const link = await dial(server, { code: 'HOME1', tag: TAG });
await link.charge(at('19:30'), at('25:30'), 42_000);

const logOf = (action) => server.app.db.selectFrom('systemLog').selectAll().where('action', '=', action).execute();

/** Every table that holds a match, so that a table that is added later is searched too. */
async function tablesWith(pattern) {
  const { db } = server.app;
  const found = [];
  for (const { name } of await db.introspection.getTables()) {
    const { rows } = await sql`select * from ${sql.table(name)}`.execute(db);
    if (pattern.test(JSON.stringify(rows))) found.push(name);
  }
  return found;
}

test('nothing that an Editor can read has a whole phone or address', async () => {
  await server.call(IMPORTS.pile.run, upload(`桩编号,车主,手机号,地址\nNOPE,${NAME},${PHONE},${ADDRESS}`));
  const reads = apiRoutes(server.app.settings, server.importQueue).filter(
    ({ endpoint }) => endpoint.method === 'GET' && !/[tT]oken|logout/.test(endpoint.path),
  );
  const paths = reads.flatMap(({ endpoint }) =>
    rowOfList(endpoint) ? [endpoint.path, `${endpoint.path}/export`] : endpoint.path,
  );
  let seen = '';
  for (const path of paths) {
    const query = new URLSearchParams({ id: 1, pileId: pile.id, keyword: NAME });
    seen += await (
      await fetch(`${server.url}/api${path}?${query}`, { headers: { authorization: `Bearer ${editor.token}` } })
    ).text();
  }
  const probe = () => upload('桩编号,车主,手机号,功率\nHOME1,某人,13900000000,11');
  for (const endpoint of [IMPORTS.pile.preview, IMPORTS.pile.run])
    seen += JSON.stringify(await editor.call(endpoint, probe()));
  expect(seen).toContain('139****1046');
  expect(seen).toContain('武汉市洪****');
  expect(seen).not.toMatch(/57281046|珞喻|6655 ?4433/);
});

test("a phone in a note is masked, and survives the note's edit; an ID card number is not kept", async () => {
  const { note, phone } = await editor.call(getOwner, owner);
  expect(note).toBe('家人 137****4433，周末在家');
  await editor.call(editOwner, { ...owner, name: NAME, phone, note: `${note} 11010519491231002X` });
  const stored = await server.app.db.selectFrom('owners').select('note').where('id', '=', owner.id).executeTakeFirst();
  expect(stored.note).toBe('家人 137 6655 4433，周末在家 ****');
});

test('revealing takes the permission and a reason, and the log has both but not the value', async () => {
  for (const endpoint of [revealPhone, revealAddress, eraseOwner]) {
    expect((await editor.send(endpoint, { id: 1, reason: 'curious' })).code).toBe(403);
    expect((await server.send(endpoint, { id: 1, reason: ' ' })).code).toBe(400);
  }
  expect(await server.call(revealPhone, { ...owner, reason: `回访${NAME} ${PHONE}` })).toEqual({ value: PHONE });
  expect(await server.call(revealAddress, { id: pile.id, reason: `上门 ${ADDRESS}` })).toEqual({ value: ADDRESS });
  expect(await logOf(revealPhone.path)).toMatchObject([
    { account: editor.username, status: 403 },
    { account: 'admin', status: 200, subject: `#${owner.id}`, detail: `{"reason":"回访${NAME} 139****1046"}` },
  ]);
  expect((await logOf(revealAddress.path))[1]).toMatchObject({ subject: 'HOME1', detail: '{"reason":"上门 ****"}' });
});

test('erasure waits for a charge to end, leaves the identity in no table, and keeps the totals', async () => {
  const neighbour = await addPile(server);
  const nextDoor = await dial(server, { ...neighbour, tag: TAG.toLowerCase() });
  await nextDoor.stop(999_999, at('05:00'), 1, { idTag: TAG.toLowerCase() });
  const id = await nextDoor.start(at('06:00'), 0);
  const erasure = { ...owner, reason: `${NAME}来电申请，${PHONE}` };
  expect(await server.send(eraseOwner, erasure)).toMatchObject({ code: 409, msg: expect.stringContaining(`#${id}`) });
  await server.call(endOrder, { id, reason: `${NAME}刷错了桩` });
  await server.call(IMPORTS.pile.run, upload(`桩编号,手机号\nNOPE,139-5728-1046`, {}, `${NAME}.csv`));
  await expect
    .poll(async () => (await server.call(listPileMessages, { pileId: neighbour.id, action: 'Start' })).total)
    .toBe(1);

  // Four digits alone would now and then be found in a timestamp.
  const phones = ['5728-?1046', '139\\*+1046', '6655 ?4433'];
  const identity = new RegExp(['欧阳', ...phones, '武汉市洪', TAG, VIN, PLATE].join('|'), 'i');
  expect(await tablesWith(identity)).toEqual(
    expect.arrayContaining(['importRemarks', 'orders', 'pileMessages', 'systemLog']),
  );
  const totals = async () => [
    (await server.call(listOrders, { ownerId: owner.id })).totals,
    await server.app.db
      .selectFrom('dailyTotals')
      .select(({ fn }) => MEASURES.map((name) => fn.sum(name).as(name)))
      .execute(),
  ];
  const before = await totals();
  await server.call(eraseOwner, erasure);

  expect(await tablesWith(identity)).toEqual([]);
  expect(await totals()).toEqual(before);
  expect(before[0]).toEqual({ energyWh: 42_000, amountFen: 2559 });
  expect(await server.call(getOwner, owner)).toMatchObject({ erased: true, pileCount: 1, cardCount: 0, carCount: 0 });
  expect(await server.call(getOwner, { id: neighbour.ownerId })).toMatchObject({ erased: false, cardCount: 1 });
  expect(await link.call('Authorize', { idTag: 'OTHER' })).toMatchObject({ idTagInfo: { status: 'Invalid' } });
});

test('neither an edit nor an old file brings an erased owner back', async () => {
  expect((await server.send(editOwner, { ...owner, name: NAME, phone: PHONE })).code).toBe(409);
  expect((await server.send(revealPhone, { ...owner, reason: 'again' })).code).toBe(404);
  const { notes } = await server.call(
    IMPORTS.pile.run,
    upload(`桩编号,车主,手机号,地址\nHOME1,${NAME},${PHONE},${ADDRESS}`),
  );
  expect(notes[0].reason).toContain('was erased');
  expect(await tablesWith(/欧阳|13957281046|珞喻/)).toEqual([]);
});
