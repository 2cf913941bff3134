import { afterAll, expect, test } from 'vitest';
import { editDepartment } from '../../../contract/accounts/departments';
import { listNotices } from '../../../contract/accounts/notices';
import { editRole } from '../../../contract/accounts/roles';
import { editElectrician } from '../../../contract/firms/electricians';
import { IMPORTS } from '../../../contract/imports/imports';
import { listCars } from '../../../contract/owners/cars';
import { getOwner } from '../../../contract/owners/owners';
import { eraseOwner } from '../../../contract/owners/privacy';
import { sendApplication } from '../../../contract/work-orders/applications';
import { dispatchMany, proposeDispatch } from '../../../contract/work-orders/dispatching';
import * as steps from '../../../contract/work-orders/work-order-steps';
import { getWorkOrder, listWorkOrders, revealSite } from '../../../contract/work-orders/work-orders';
import { upload } from '../../testing/test-files';
import { addFirm, addMaker, applicationOf, inDays, vinOf } from '../../testing/test-installations';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const [maker, rival] = [await addMaker(server, '甲汽车'), await addMaker(server, '乙汽车')];
const apply = (serial, changes = {}, client = maker) =>
  client.call(sendApplication, { ...applicationOf(serial), ...changes });
const detail = (id) => server.call(getWorkOrder, { id });
const HEAD = '订单号,车主姓名,手机号,省市区,安装地址,车架号';
const rowOf = (serial) =>
  `M-${serial},车主${serial},${applicationOf(serial).phone},湖北省武汉市洪山区,珞喻路${serial}号,${vinOf(serial)}`;
const sheet = (lines, options = { clientId: maker.id }) => upload(lines.join('\r\n'), options);

test('sending again applies only what the client changed, and mends the owner and car that it made', async () => {
  const { id, outcome } = await apply(1);
  await server.call(steps.editSite, { id, address: '珞喻路1号 B2 车位' });
  expect([outcome, await apply(1)]).toEqual(['added', { id, outcome: 'unchanged', notes: [] }]);

  expect(await apply(1, { phone: '13600000001', vin: vinOf(901), dealer: '光谷店' })).toMatchObject({
    id,
    outcome: 'updated',
  });
  const { ownerId, ...order } = await detail(id);
  expect(order).toMatchObject({ phone: '136****0001', vin: vinOf(901), dealer: '光谷店', clientName: '甲汽车' });
  expect((await server.call(revealSite, { id, reason: 'check' })).address).toBe('珞喻路1号 B2 车位');
  expect(await server.call(getOwner, { id: ownerId })).toMatchObject({
    phone: '136****0001',
    carCount: 1,
    clientId: maker.id,
  });
});

test('a known phone or car joins its owner, and a car has one open installation', async () => {
  const first = await detail((await apply(2)).id);
  const second = await apply(3, { phone: applicationOf(2).phone });
  expect([(await detail(second.id)).ownerId, second.notes.length]).toEqual([first.ownerId, 1]);
  expect(await rival.send(sendApplication, { ...applicationOf(2), orderCode: 'R-2' })).toMatchObject({
    code: 409,
    msg: 'This car has the open installation already',
  });

  await maker.call(steps.cancelWorkOrder, { id: first.id, reason: 'moved house' });
  const newPhone = await detail((await apply(2, { orderCode: 'M-2b', phone: '13600000002' })).id);
  expect(newPhone.ownerId).toBe(first.ownerId);
  await maker.call(steps.cancelWorkOrder, { id: newPhone.id, reason: 'sold the car' });
  expect((await detail((await apply(4, { vin: vinOf(2) })).id)).ownerId).not.toBe(first.ownerId);
});

test("one person with two makers' cars is one owner, and neither maker sees the other's", async () => {
  const { ownerId } = await detail((await apply(5)).id);
  const same = await apply(5, { vin: vinOf(905) }, rival);
  expect((await detail(same.id)).ownerId).toBe(ownerId);
  expect((await rival.send(getOwner, { id: ownerId })).code).toBe(404);
  expect(JSON.stringify(await maker.call(listCars, { ownerId }))).not.toContain(vinOf(905));
  // A phone alone must not tell a maker whose it is.
  const guess = await apply(6, { phone: applicationOf(5).phone }, rival);
  expect([(await rival.call(getWorkOrder, guess)).ownerName, guess.notes]).toEqual(['车主6', []]);
  // Nor when the operator enters it for that maker.
  const entered = { ...applicationOf(906), phone: applicationOf(4).phone, clientId: rival.id };
  expect((await rival.call(getWorkOrder, await server.call(sendApplication, entered))).ownerName).toBe('车主906');
  expect((await maker.call(getOwner, { id: ownerId })).carCount).toBe(1);
});

test('an erased applicant does not come back with the next sheet', async () => {
  const { id } = await apply(7);
  await server.call(steps.cancelWorkOrder, { id, reason: 'withdrawn' });
  await server.call(eraseOwner, { id: (await detail(id)).ownerId, reason: 'asked' });
  expect(await server.call(IMPORTS.workOrder.run, sheet([HEAD, rowOf(7)]))).toMatchObject({ added: 0, unchanged: 1 });
  const stored = await server.app.db.selectFrom('workOrders').selectAll().where('id', '=', id).execute();
  expect(JSON.stringify(stored)).not.toMatch(/车主7|13500000007|珞喻路7/);
});

test('a sheet previews as it imports, and names the row and column of each fault', async () => {
  const lines = [
    HEAD,
    rowOf(11),
    rowOf(11).replace('M-11', 'M-12'),
    rowOf(13).replace('湖北省武汉市洪山区', '火星'),
    rowOf(14).replace(/.$/, '5'),
    rowOf(15).replace('13500000015', '135****0015'),
  ];
  const { rows } = await server.call(IMPORTS.workOrder.preview, sheet(lines));
  const { added, rejected } = await server.call(IMPORTS.workOrder.run, sheet(lines));
  expect([added, rows.map(({ reason }) => reason)]).toEqual([1, [null, ...rejected.map(({ reason }) => reason)]]);
  expect(rejected.map(({ reason }) => reason)).toEqual([
    'Row 3, column "车架号": Repeats row 2',
    expect.stringMatching(/^Row 4, column "省市区" \(火星\)/),
    expect.stringMatching(/^Row 5, column "车架号": The check digit/),
    expect.stringMatching(/^Row 6, column "手机号": Is masked/),
  ]);
  expect((await server.send(IMPORTS.workOrder.run, sheet(lines, {}))).data.fields).toHaveProperty('clientId');
  expect((await rival.send(IMPORTS.workOrder.run, sheet(lines))).code).toBe(403);
});

test.each([
  [
    'three columns for the region',
    [
      '本周订单',
      '',
      'VIN码;单号;客户姓名;联系电话;省;市;区;详细地址',
      `${vinOf(21).toLowerCase()};M-21;车主21;+86 135-0000-0021;湖北;武汉;洪山区;珞喻路21号`,
    ],
  ],
  ['slashes in the region', [HEAD, rowOf(21).replace('湖北省武汉市洪山区', '湖北省/武汉市/洪山区')]],
  ['a clean file', [HEAD, rowOf(21), '']],
])('%s reads as the same application', async (_, lines) => {
  await apply(21);
  expect(await server.call(IMPORTS.workOrder.run, sheet(lines))).toMatchObject({
    added: 0,
    unchanged: 1,
    rejected: [],
  });
});

test('many are dispatched by territory and load, all or none, and their department keeps sight of them', async () => {
  const [one, two] = [await addFirm(server, '一队'), await addFirm(server, '二队', ['420000'])];
  const lapsed = await addFirm(server, '三队');
  await server.call(editElectrician, {
    firmId: lapsed.id,
    name: '老王',
    certificateCode: 'T1',
    validUntil: inDays(-1),
  });
  const { id: managingDepartmentId } = await server.call(editDepartment, { name: '华中' });
  const role = {
    role: 'Manager',
    btnRolesCheckedList: ['read:workOrder', 'write:workOrder'],
    limitedToDepartment: true,
  };
  await server.call(editRole, role);
  const manager = await server.addUser(['Manager'], managingDepartmentId);
  const ids = [];
  for (const [index, regionCode] of ['420111', '420111', '420602', '420111', '440106'].entries())
    ids.push(
      (await manager.call(sendApplication, { ...applicationOf(30 + index), regionCode, clientId: maker.id })).id,
    );

  const { list } = await manager.call(proposeDispatch, {});
  expect(list.map(({ departmentId }) => departmentId)).toEqual(
    [one, two, two, one].map((firm) => firm.departmentId).concat(null),
  );
  expect(list[0].deadline).toBe(inDays(10));
  const items = list.slice(0, 4);
  const refused = await manager.send(dispatchMany, {
    items: [...items, { ...items[0], id: ids[4], deadline: inDays(-1) }],
  });
  expect([refused.msg, (await one.call(listWorkOrders)).total]).toEqual([
    `Work order ${ids[4]}: Cannot be before today`,
    0,
  ]);

  await manager.call(dispatchMany, { items });
  expect([(await one.call(listWorkOrders)).total, (await manager.call(listWorkOrders)).total]).toEqual([2, 5]);
  expect((await one.call(listNotices)).list[0].notice).toContain('New work orders for you: 2');
  expect((await manager.send(dispatchMany, { items })).code).toBe(409);
  expect((await one.send(steps.dispatchWorkOrder, { ...items[0], departmentId: two.departmentId })).code).toBe(403);
});

test.each([
  ['', '北京朝阳区建国路1号', '北京市 朝阳区'],
  ['', '上海浦东新区南京路5号', '上海市 浦东新区'],
  ['', '广西南宁市青秀区1号', '广西壮族自治区 南宁市 青秀区'],
  ['', '湖北武汉武昌区中北路8号东区', '湖北省 武汉市 武昌区'],
  ['武汉市', '东区3栋', '湖北省 武汉市'],
  ['武汉市洪山区', '湖北省珞喻路1号', '湖北省 武汉市 洪山区'],
  ['', '东区3栋', /Names no region/],
  ['', '南京路5号', /Names no region/],
  ['武汉市', '四川省成都市武侯区1号', /Is not in this row's region/],
])('region "%s" with address %s gives %s', async (region, address, expected) => {
  const lines = ['订单号,姓名,手机号,省市区,地址,车架号', `A-1,某某,13500000700,${region},${address},${vinOf(700)}`];
  const { rows, unreadable } = await server.call(IMPORTS.workOrder.preview, sheet(lines));
  expect(rows[0].reason ?? rows[0].values.region).toMatch(expected);
  expect(unreadable).toBe(expected instanceof RegExp ? 1 : 0);
});
