import { afterAll, expect, test } from 'vitest';
import { IMPORTS } from '../../../contract/imports/imports';
import { retirePile, swapPile } from '../../../contract/piles/pile-life';
import { listDeviceMoves, listStock, moveDevices, receiveDevices, setDeviceState } from '../../../contract/stock/stock';
import * as steps from '../../../contract/work-orders/work-order-steps';
import { getWorkOrder } from '../../../contract/work-orders/work-orders';
import { upload } from '../../testing/test-files';
import { addFirm, addMaker, inDays, PASSING, surveyedBy } from '../../testing/test-installations';
import { addPile } from '../../testing/test-pile';
import { startTestServer } from '../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const [maker, rival] = [await addMaker(server, '甲汽车', { stockOnly: true }), await addMaker(server, '乙汽车')];
const [firm, other] = [await addFirm(server, '一队'), await addFirm(server, '二队')];
const receive = (codes, more) => server.call(receiveDevices, { codes, protocol: 'ocpp2.0.1', ratedKw: 11, ...more });
const device = async (code) => (await server.call(listStock, { code })).list[0];

test('an installation takes a device that its firm and client may use, and gives it back if it comes to nothing', async () => {
  await receive(['OWN1', 'OWN2', 'own2', 'THEIRS', 'UNISSUED']);
  await receive(['RIVALS'], { clientId: rival.id });
  await server.call(moveDevices, { codes: ['OWN1', 'OWN2'], firmId: firm.id });
  await server.call(moveDevices, { codes: ['THEIRS'], firmId: other.id });
  expect((await firm.call(listStock)).list.map(({ code }) => code)).toEqual(['OWN2', 'OWN1']);

  const id = await surveyedBy(server, firm, maker.id, 1);
  for (const pileCode of ['UNKNOWN', 'THEIRS', 'RIVALS', 'UNISSUED'])
    expect((await firm.send(steps.bindPile, { id, pileCode })).data.reason).toBe('deviceNotInStock');
  await firm.call(steps.bindPile, { id, pileCode: 'own1' });
  await firm.call(steps.recordInstallation, { id, pileCode: 'OWN2', cableM: 9 });
  expect([(await device('OWN1')).state, (await device('OWN2')).state]).toEqual(['inStock', 'installed']);
  expect(await server.call(getWorkOrder, { id })).toMatchObject({
    pileCode: 'OWN2',
    protocol: 'ocpp2.0.1',
    ratedKw: 11,
  });

  await server.call(steps.cancelWorkOrder, { id, reason: 'withdrawn' });
  await server.call(moveDevices, { codes: ['OWN2'], firmId: other.id });
  await other.call(steps.recordInstallation, {
    id: await surveyedBy(server, other, rival.id, 2),
    pileCode: 'OWN2',
    cableM: 9,
  });
  const moves = await server.call(listDeviceMoves, { deviceId: (await device('OWN2')).id });
  expect(moves.list.map(({ kind }) => kind).reverse()).toEqual([
    'receive',
    'issue',
    'install',
    'putBack',
    'issue',
    'install',
  ]);
});

test('a swap takes one from stock, and the removed one goes back as faulty', async () => {
  await receive(['OLD', 'SPARE'], { firmId: firm.id });
  const installed = await surveyedBy(server, firm, maker.id, 3);
  await firm.call(steps.recordInstallation, { id: installed, pileCode: 'OLD', cableM: 9 });
  await server.call(steps.recordAcceptance, { id: installed, ...PASSING });
  const { id } = await maker.call(steps.openRepair, { pileCode: 'OLD', cover: 'device', description: 'dead' });
  await server.call(steps.dispatchWorkOrder, { id, departmentId: firm.departmentId, deadline: inDays(2) });
  const swapFor = (newCode) => firm.send(steps.recordRepair, { id, note: 'swapped', swap: { openingWh: 0, newCode } });
  expect([(await swapFor('BOUGHT')).data.reason, (await swapFor('SPARE')).code]).toEqual(['deviceNotInStock', 200]);

  expect([await device('OLD'), await device('SPARE')]).toMatchObject([
    { state: 'faulty', firmName: '一队' },
    { state: 'installed', pileCode: 'SPARE' },
  ]);
  await firm.call(moveDevices, { codes: ['OLD'] });
  expect((await server.send(moveDevices, { codes: ['OLD'], firmId: firm.id })).data.reason).toBe('deviceNotInStock');
  expect((await server.send(setDeviceState, { codes: ['SPARE'], state: 'faulty' })).code).toBe(409);
  await server.call(retirePile, { code: 'SPARE', reason: 'demolished' });
  await server.call(setDeviceState, { codes: ['SPARE'], state: 'scrapped' });
  expect(await device('SPARE')).toMatchObject({ state: 'scrapped', pileId: null });
});

test('a device that was never received still comes back from a swap', async () => {
  const { code } = await addPile(server);
  for (const _ of [1, 2]) await server.call(swapPile, { code, openingWh: 0 });
  expect((await server.call(listStock, { code })).list).toMatchObject([{ state: 'faulty' }, { state: 'faulty' }]);
});

test('a delivery note doubles nothing and moves nothing, and a firm receives none', async () => {
  const note = (firmName) =>
    upload(
      `SN码\t桩编号\t通信协议\t功率\t安装商\t车企\nS1\tIMP1\tOCPP 1.6J\t7kW\t${firmName}\t甲汽车\nS1\tIMP2\t1.6\t7\t\t\nS3\tIMP3\t\t7\t\t`,
    );
  const first = await server.call(IMPORTS.device.run, note('一队'));
  expect([first.added, first.rejected.map(({ row }) => row)]).toEqual([1, [3, 4]]);
  expect(await server.call(IMPORTS.device.run, note('二队'))).toMatchObject({
    added: 0,
    unchanged: 1,
    notes: [{ row: 2 }],
  });
  expect(await device('IMP1')).toMatchObject({ serialNumber: 'S1', ratedKw: 7, firmId: firm.id, clientId: maker.id });
  expect((await firm.send(IMPORTS.device.run, note('一队'))).code).toBe(403);
});
