import { sql } from 'kysely';
import { afterAll, expect, test } from 'vitest';
import { addDays, DAY_MS, dayOf, MINUTE_MS } from '../../../calendar/business-time';
import { editRole } from '../../../contract/accounts/roles';
import { editClient } from '../../../contract/clients/clients';
import { editFirm } from '../../../contract/firms/firms';
import { IMPORTS } from '../../../contract/imports/imports';
import { listOrders } from '../../../contract/orders/orders';
import { editCard } from '../../../contract/owners/cards';
import { editCar, listCars } from '../../../contract/owners/cars';
import { listPileGroups, PILE_GROUPINGS } from '../../../contract/piles/pile-groups';
import { getPile, listPiles } from '../../../contract/piles/piles';
import { getFleetHealth } from '../../../contract/reports/fleet-health';
import { deleteSavedViews, listSavedViews, saveView } from '../../../contract/reports/saved-views';
import { search } from '../../../contract/reports/search';
import { SYSTEM } from '../../kernel/actor';
import { endsAsReadOut } from '../../platform/db/read-out';
import { addPile, dial } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';
import { storeLastSeen } from '../piles/presence';
import { countOnline, storeOnlineSample } from './online-samples';

const server = await startTestServer();
afterAll(server.close);

const today = dayOf(Date.now(), server.app.zone);
const [VIN, ICCID] = ['LSGKB54H8KA123456', '898604A1192270012345'];
const codes = async (filter) =>
  (await server.call(listPiles, { ...filter, sortBy: 'code' })).list.map(({ code }) => code);
const boot = (link, fields) =>
  link.call('BootNotification', {
    chargePointVendor: 'V',
    chargePointModel: 'Nest',
    firmwareVersion: '1.0',
    ...fields,
  });

function importSheet(kind, ...lines) {
  const form = new FormData();
  form.set('file', new Blob([lines.join('\n')]), 'sheet.csv');
  return server.call(IMPORTS[kind].run, form);
}

const firm = await server.call(editFirm, { name: 'Firm' });
const { id: clientId } = await server.call(editClient, { name: 'Maker' });
const live = await addPile(server, { code: 'LIVE', regionCode: '420111', clientId });
const away = await addPile(server, { code: 'AWAY', regionCode: '420102', departmentId: firm.departmentId });
await addPile(server, { code: 'NEW', regionCode: '440000' });
const link = await dial(server, live);
await boot(link, { chargePointSerialNumber: 'SN-2025-00871', iccid: ICCID.toLowerCase() });
await server.app.commit((tx) => storeLastSeen(tx, [[away.id, Date.now() - 8 * DAY_MS]]));
await server.call(editCar, { ownerId: live.ownerId, vin: VIN, plate: '鄂AD10345', skipVinCheck: true });
await server.call(editCard, { ownerId: live.ownerId, tag: '04A1B2C3' });

test.each([
  [
    'car',
    '鄂AD10345',
    ['鄂AD10345', '鄂A·D10345', '鄂 a d 1o345', 'AD10345', 'ｄ１０３４５', VIN, '123 456', 'lsgk b54h 8ka1 23456'],
  ],
  ['card', '04A1B2C3', ['04a1b2c3', '04:A1:B2:C3', 'B2C3', '0000000004A1B2C3']],
  ['pile', 'LIVE', ['sn 2025 00871', '00871', '8986 04A1 1922 7001 2345', ICCID.slice(0, 19), '70012345']],
])('search finds the %s %s as people read it out', async (kind, value, keywords) => {
  for (const keyword of keywords)
    expect((await server.call(search, { keyword })).list, keyword).toMatchObject([{ kind, value }]);
});

test('search finds only what its caller may read, and each ending has its index', async () => {
  await server.call(editRole, {
    role: 'Local',
    btnRolesCheckedList: ['read:pile', 'read:owner'],
    limitedToDepartment: true,
  });
  const local = await server.addUser(['Local'], firm.departmentId);
  for (const keyword of ['123456', 'B2C3', '00871']) expect((await local.call(search, { keyword })).list).toEqual([]);
  if (process.env.TEST_DATABASE_URL) return;
  const { db } = server.app;
  for (const column of [
    'cars.vin',
    'cars.plate',
    'cards.tag',
    'piles.serialNumber',
    'piles.iccid',
    'workOrders.orderCode',
    'devices.code',
  ]) {
    const plan =
      await sql`explain query plan select id from ${sql.table(column.split('.')[0])} where ${endsAsReadOut(db, column, '123456')}`.execute(
        db,
      );
    expect(JSON.stringify(plan.rows), column).toContain('_ending');
  }
});

test('every group is as large as the list that it leads to', async () => {
  for (const by of PILE_GROUPINGS) {
    const { list } = await server.call(listPileGroups, { by });
    expect(
      list.reduce((sum, { piles }) => sum + piles, 0),
      by,
    ).toBe(3);
    for (const { filter, piles } of list) expect(await codes(filter), JSON.stringify(filter)).toHaveLength(piles);
  }
  expect((await server.call(listPileGroups, { by: 'city' })).list).toMatchObject([
    { name: '湖北省 武汉市', piles: 2, online: 1 },
    { name: 'Not known' },
  ]);
  expect([
    await codes({ model: 'Nest', firmware: '1.0' }),
    await codes({ firmId: firm.id }),
    await codes({ offlineDays: 7 }),
    await codes({ offlineDays: 9 }),
    await codes({ neverConnected: true }),
  ]).toEqual([['LIVE'], ['AWAY'], ['AWAY'], [], ['NEW']]);
});

test("a view is its saver's alone, and holds only filters that the list has", async () => {
  const view = { list: 'pile', name: '久未上线', filters: { offlineDays: '7' } };
  const { id } = await server.call(saveView, view);
  await server.call(saveView, { ...view, filters: { offlineDays: '30' } });
  expect((await server.call(listSavedViews, { list: 'pile' })).list).toEqual([
    { id, name: view.name, filters: { offlineDays: '30' } },
  ]);
  expect((await server.send(saveView, { ...view, filters: { colour: 'red' } })).code).toBe(400);
  const editor = await server.addUser(['Editor']);
  expect([(await editor.call(listSavedViews)).list, (await editor.send(deleteSavedViews, { ids: [id] })).code]).toEqual(
    [[], 404],
  );
});

test("due dates are matched by ICCID, serial or code, and a new SIM voids the old one's", async () => {
  const soon = addDays(today, 10);
  const result = await importSheet(
    'dueDate',
    'ICCID,序列号,桩编号,SIM卡到期日,检定有效期',
    `${ICCID.slice(0, 19)},,,${soon.replaceAll('-', '/')},`,
    ',sn-2025-00871,,,2020-01-01',
    '89860000000000000001,,away,2099-01-01,',
    '89860000000000000099,,,2099-01-01,',
    ',,NEW,,',
    '89860411922700100000,,,2099-01-01,',
  );
  expect([result.updated, result.rejected.map(({ row }) => row)]).toEqual([3, [5, 6, 7]]);
  expect([await codes({ expiring: 'sim' }), await codes({ expiring: 'meter' })]).toEqual([['LIVE'], ['LIVE']]);
  await boot(link, {});
  expect(await server.call(getPile, live)).toMatchObject({
    iccid: ICCID,
    serialNumber: 'SN-2025-00871',
    simExpiresOn: soon,
  });
  await boot(link, { iccid: '8986112223334445556F' });
  expect(await server.call(getPile, live)).toMatchObject({ iccid: '8986112223334445556', simExpiresOn: null });
});

test('the pile import takes model, serial, plate and VIN, and a bad one rejects no row', async () => {
  const header = '桩编号,协议,额定功率,车主姓名,手机号,型号,序列号,车牌,车架号';
  const rows = [
    'I1,OCPP 1.6,7,甲,13800000001,Villa,S-1,粤B·D12345,',
    'I2,OCPP 1.6,7,乙,13800000002,,,粤B12345,LSGKB54H8KA654321',
    'LIVE,,,,,Villa,,,',
  ];
  const first = await importSheet('pile', header, ...rows);
  expect([
    first.added,
    first.rejected,
    first.notes.filter(({ reason }) => /not stored|which stands/.test(reason)).map(({ row }) => row),
  ]).toEqual([2, [], [3, 4]]);
  expect(await codes({ model: 'Villa' })).toEqual(['I1']);
  expect(await importSheet('pile', header, ...rows)).toMatchObject({ unchanged: 3 });
  await importSheet('pile', '桩编号,车牌,车架号', 'I1,粤BD12345,LSGKB54H8KA777777');
  expect((await server.call(listCars, { keyword: '粤BD12345' })).list).toMatchObject([
    { ownerName: '甲', vin: 'LSGKB54H8KA777777' },
  ]);
});

test("each of the home page's figures is the length of its list", async () => {
  const ago = (minutes) => new Date(Date.now() - minutes * MINUTE_MS).toISOString();
  await link.charge(ago(90), ago(60), 3000);
  await link.stop(await link.start(ago(50), 4000), ago(40), 4500, { reason: 'PowerLoss' });
  await link.stop(await link.start(ago(30), 4500), ago(20), 4500);
  await link.call('Authorize', { idTag: 'NOBODY' });
  await link.call('StatusNotification', { connectorId: 1, status: 'Faulted', errorCode: 'GroundFailure' });
  await server.app.change(SYSTEM, async (change) => storeOnlineSample(change, await countOnline(change.tx)));
  const { from, ...health } = await server.call(getFleetHealth);
  expect(health).toMatchObject({
    charges: { total: 3, wentWell: 1 },
    piles: {
      refusedStarts: 1,
      onlineTrend: [{ percent: 20 }],
      faultRates: [{ model: 'Nest', firmware: '1.0', piles: 1, faulted: 1 }],
    },
  });
  expect((await server.call(listOrders, { from, wentWell: false })).total).toBe(2);
  expect(await codes({ faultedLately: true })).toEqual(['LIVE']);
  await boot(link, { firmwareVersion: '1.1' });
  expect((await server.call(getFleetHealth)).piles.faultRates).toEqual([]);
});
