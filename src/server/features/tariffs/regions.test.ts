import { afterAll, expect, test } from 'vitest';
import { IMPORTS } from '../../../contract/imports/imports';
import { editOwner } from '../../../contract/owners/owners';
import { changeTariff, previewTariffChange } from '../../../contract/piles/change-tariff';
import { retirePile } from '../../../contract/piles/pile-life';
import { editPile, getPile, listPiles } from '../../../contract/piles/piles';
import { editTariff, getTariff, getTariffForPlace, listTariffs } from '../../../contract/tariffs/tariffs';
import { SYSTEM } from '../../kernel/actor';
import { addDepartment } from '../../testing/test-department';
import { upload } from '../../testing/test-files';
import { addPile, at, dial, ordersOf } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';
import { pileOf } from '../piles/find';
import { installPile } from '../piles/sites';

const server = await startTestServer();
afterAll(server.close);

const allDay = (price) => [{ band: 'flat', from: '00:00', to: '00:00', price }];
const tariff = async (name, regionCodes, price = '0.5') =>
  (await server.call(editTariff, { name, regionCodes, periods: allDay(price) })).id;
const register = async (code, fields) =>
  server.call(getPile, await server.call(editPile, { code, protocol: 'ocpp1.6', ratedKw: 7, ...fields }));
const offeredIn = async (regionCode) => (await server.call(getTariffForPlace, { regionCode })).tariff?.name;

const [example] = (await server.call(listTariffs)).list;
const guangdong = await tariff('Guangdong', ['440000'], '1');
const shenzhen = await tariff('Shenzhen', ['440300']);
await tariff('Nanshan', ['440305']);

test('the narrowest region decides, and the example is only for Hubei and for piles with no region', async () => {
  expect(await Promise.all(['440305', '440304', '440106', '420106', '320102', undefined].map(offeredIn))).toEqual([
    'Nanshan',
    'Shenzhen',
    'Guangdong',
    example.name,
    undefined,
    example.name,
  ]);
  expect((await server.call(listTariffs, { regionCode: '440300' })).total).toBe(3);
  const { data } = await server.send(editTariff, { name: 'X', regionCodes: ['990000'], periods: allDay('1') });
  expect(data.fields).toEqual({ regionCodes: 'There is no such division code' });
});

test("a pile from the API takes its region's tariff, unless it names one or none", async () => {
  const tariffOf = async (code, fields) => (await register(code, fields)).tariffId;
  expect(await tariffOf('API-1', { regionCode: '440304' })).toBe(shenzhen);
  expect(await tariffOf('API-2', { regionCode: '440304', tariffId: guangdong })).toBe(guangdong);
  expect(await tariffOf('API-3', { regionCode: '440304', tariffId: null })).toBe(null);
  expect(await tariffOf('API-4', {})).toBe(null);
});

test('an imported pile goes by its region or its address, and the import says which get no tariff', async () => {
  const rows = [
    '桩编号,协议,额定功率(kW),地区,安装地址',
    'IMP-1,OCPP 1.6,7,广东省广州市天河区,',
    'IMP-2,OCPP 1.6,7,,深圳市南山区科苑路1号',
    'IMP-3,OCPP 1.6,7,,广东路1号',
    'IMP-4,OCPP 1.6,7,南京,',
    'IMP-5,OCPP 1.6,7,,北京市朝阳区建国路1号',
  ];
  const { notes } = await server.call(IMPORTS.pile.run, upload(rows.join('\n')));
  expect(notes).toEqual(
    [5, 6].map((row) => ({ row, reason: expect.stringContaining("no tariff is for this pile's region") })),
  );
  const { list } = await server.call(listPiles, { code: 'IMP-', sortBy: 'code' });
  expect(list.map(({ tariffName }) => tariffName)).toEqual(['Guangdong', 'Nanshan', example.name, null, null]);
});

test("a pile from stock takes its site's tariff when it is installed, unless its own was chosen for there", async () => {
  const { id: ownerId } = await server.call(editOwner, { name: 'Owner', phone: '13800000000' });
  const site = { workOrderId: null, ownerId, regionCode: '440304', address: null };
  const installed = [];
  for (const tariffId of [null, example.id, guangdong, await tariff('Jiangxi', ['360000'])]) {
    const { id } = await register(`STOCK-${tariffId}`, { tariffId });
    await server.app.change(SYSTEM, async (change) =>
      installPile(change, await pileOf(change.tx, id), site, { departmentId: null, mountedAtMs: change.atMs }),
    );
    installed.push((await server.call(getPile, { id })).tariffId);
  }
  expect(installed).toEqual([shenzhen, shenzhen, guangdong, shenzhen]);
});

test('of two tariffs with one region, new piles take the one that got it last, and both say so', async () => {
  const first = await tariff('Hunan A', ['430000']);
  const second = await tariff('Hunan B', ['430000']);
  await server.call(editTariff, {
    id: first,
    name: 'Hunan A',
    regionCodes: ['430000', '410000'],
    periods: allDay('1'),
  });
  expect(await offeredIn('430102')).toBe('Hunan B');
  expect((await server.call(getTariff, { id: first })).regions.map(({ takenBy }) => takenBy)).toEqual([
    null,
    'Hunan B',
  ]);
  await server.call(editTariff, { id: second, name: 'Hunan B', regionCodes: [], periods: allDay('1') });
  expect(await offeredIn('430102')).toBe('Hunan A');
});

test("piles on another region's tariff are listed, and changed together from now on", async () => {
  const used = await addPile(server, { regionCode: '440106' });
  const link = await dial(server, used);
  await link.charge(at('10:00'), at('11:00'), 1000);
  const unused = await addPile(server, { regionCode: '440304' });
  const elsewhere = await addPile(server, { regionCode: '320102' });
  await addPile(server, { regionCode: '420106' });
  await addPile(server, { regionCode: '440000', tariffId: shenzhen });
  const filter = { tariffProblem: 'otherRegion' };
  const listed = async () => (await server.call(listPiles, { ...filter, sortBy: 'code' })).list.map(({ id }) => id);
  expect(await listed()).toEqual([used.id, unused.id, elsewhere.id]);

  const request = { piles: { filter }, byRegion: true };
  const preview = await server.call(previewTariffChange, request);
  expect(preview).toMatchObject({
    changed: 2,
    noRegionalTariff: 1,
    neverUsed: 1,
    outsideRegions: 0,
    moves: [{ fromName: example.name, toName: 'Guangdong', codes: [used.code] }, { toName: 'Shenzhen' }],
  });
  expect((await server.send(changeTariff, { ...request, shown: 'another' })).data.reason).toBe('figuresChanged');
  expect(await listed()).toHaveLength(3);
  await server.call(changeTariff, { ...request, shown: preview.digest });
  expect(await listed()).toEqual([elsewhere.id]);

  const inMinutes = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString();
  await link.charge(at('12:00'), at('13:00'), 1000);
  await link.charge(inMinutes(1), inMinutes(9), 1000);
  expect((await ordersOf(server, used)).map(({ amountFen }) => amountFen)).toEqual([58, 58, 100]);
});

test('a change to one tariff prices waiting orders, and leaves retired piles and those of others alone', async () => {
  const { departmentId, member } = await addDepartment(server, 'Branch', ['write:pile']);
  const waiting = await addPile(server, { departmentId, regionCode: '420106', tariffId: null });
  await (await dial(server, waiting)).charge(at('10:00'), at('11:00'), 1000);
  const retired = await addPile(server, { departmentId });
  await server.call(retirePile, { code: retired.code, reason: 'Worn out' });
  const others = await addPile(server);

  const request = { piles: { ids: [waiting.id, retired.id, others.id] }, tariffId: guangdong };
  expect(await member.call(changeTariff, request)).toMatchObject({
    changed: 1,
    retired: 1,
    outsideRegions: 1,
    waitingOrders: 1,
  });
  await expect.poll(() => ordersOf(server, waiting)).toMatchObject([{ amountFen: 100 }]);
  expect((await server.call(getPile, others)).tariffId).toBe(example.id);
  expect(await member.call(changeTariff, request)).toMatchObject({ changed: 0, unchanged: 1 });
  for (const wrong of [{ tariffId: 9999 }, { tariffId: undefined }, { byRegion: true }])
    expect((await member.send(changeTariff, { ...request, ...wrong })).data.fields).toHaveProperty('tariffId');
});
