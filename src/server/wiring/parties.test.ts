import { afterAll, expect, test, vi } from 'vitest';
import { editApiKey } from '../../contract/accounts/api-keys';
import { listNotices } from '../../contract/accounts/notices';
import { editUser } from '../../contract/accounts/users';
import { sendCommand } from '../../contract/commands/commands';
import { adjustSheet } from '../../contract/firm-pay/sheets';
import { editElectrician } from '../../contract/firms/electricians';
import { listOrders } from '../../contract/orders/orders';
import { editCard } from '../../contract/owners/cards';
import { listOwners } from '../../contract/owners/owners';
import { editPile } from '../../contract/piles/piles';
import { getDashboard } from '../../contract/reports/dashboard';
import { receiveDevices } from '../../contract/stock/stock';
import { sendApplication } from '../../contract/work-orders/applications';
import * as steps from '../../contract/work-orders/work-order-steps';
import { getWorkOrder } from '../../contract/work-orders/work-orders';
import { withExports } from '../http/exports';
import { addFirm, addMaker, applicationOf, inDays, PASSING } from '../testing/test-installations';
import { at, dial, TEST_DAY } from '../testing/test-pile';
import { startTestServer } from '../testing/test-server';
import { apiRoutes } from './routes';

// A maker's account and a firm's, each with every tick in its role, beside a rival of the same kind.

const server = await startTestServer();
afterAll(server.close);

/** A maker and a firm, with a record of every kind. All are named after `mark`. */
async function business(mark, serial, energyWh) {
  const [maker, firm] = [await addMaker(server, `${mark}-maker`), await addFirm(server, `${mark}-firm`)];
  const [code, names] = [`${mark}-PILE`, { orderCode: `${mark}-order`, contactName: `${mark}-owner` }];
  await server.call(receiveDevices, {
    codes: [code, `${mark}-SPARE`],
    protocol: 'ocpp1.6',
    ratedKw: 7,
    firmId: firm.id,
    clientId: maker.id,
  });
  const electrician = await server.call(editElectrician, {
    firmId: firm.id,
    name: `${mark}-sparks`,
    certificateCode: 'T1',
    validUntil: inDays(9),
  });
  const { id } = await maker.call(sendApplication, { ...applicationOf(serial), ...names });
  await server.call(steps.dispatchWorkOrder, { id, departmentId: firm.departmentId, deadline: inDays(7) });
  await firm.call(steps.recordSurvey, { id, supply: 'homeMeter', cableM: 40 });
  const { password } = await firm.call(steps.recordInstallation, {
    id,
    pileCode: code,
    cableM: 40,
    electricianId: electrician.id,
  });
  await server.call(steps.recordAcceptance, { id, ...PASSING });
  const { pileId, ownerId } = await server.call(getWorkOrder, { id });
  await server.call(editCard, { ownerId, tag: `${mark}-CARD` });
  const link = await dial(server, { code, tag: `${mark}-CARD` }, { key: password });
  await link.charge(at('10:00'), at('12:00'), energyWh);
  await link.call('StatusNotification', { connectorId: 1, status: 'Faulted', errorCode: 'GroundFailure' });
  await server.call(sendCommand, { code, action: 'reset', mode: 'now' });
  await server.call(steps.openRepair, { pileCode: code, cover: 'device', description: `${mark}-fault` });
  await server.call(adjustSheet, {
    firmId: firm.id,
    month: inDays(0).slice(0, 7),
    kind: 'bonus',
    amountFen: 1,
    reason: `${mark}-bonus`,
  });
  return { maker, firm, code, pileId, ownerId };
}

// The rival's records come first, so that they have the id 1.
const other = await business('OTHER', 1, 4000);
const mine = await business('MINE', 2, 1000);
await vi.waitFor(async () => expect((await server.call(listNotices)).total).toBe(2), 10_000);

const routes = withExports(apiRoutes(server.app.settings, server.importQueue)).map(({ endpoint }) => endpoint);
const [today, month] = [inDays(0), inDays(0).slice(0, 7)];
const THEIRS = {
  id: 1,
  ids: [1],
  pileId: 1,
  ownerId: 1,
  orderId: 1,
  alarmId: 1,
  deviceId: 1,
  firmId: 1,
  clientId: 1,
  code: other.code,
  pileCode: other.code,
  keyword: 'OTHER',
};

async function telling({ token }) {
  const paths = new Set();
  for (const { path, method, input } of routes) {
    if (method !== 'GET' || /logout|Token/.test(path)) continue;
    const questions = [
      {},
      ...Object.entries(THEIRS).flatMap(([name, value]) => (input?.shape?.[name] ? { [name]: value } : [])),
    ];
    for (const question of questions) {
      const url = `${server.url}/api${path}?${new URLSearchParams({ ...question, ...(input?.shape?.month && { month }) })}`;
      const text = await (await fetch(url, { headers: { authorization: `Bearer ${token}` } })).text();
      if (text.includes('OTHER-')) paths.add(path);
    }
  }
  return [...paths];
}

test("no answer and no export tells a maker or a firm of its rival's records", async () => {
  expect(await telling(mine.maker)).toEqual([]);
  // A firm works for every maker, so it knows their names and terms.
  expect(await telling(mine.firm)).toEqual(['/client/getList', '/client/getList/export', '/clientChoice/getList']);
  expect(await telling(server)).toEqual(
    expect.arrayContaining(['/device/getList', '/firmSheetLine/getList', '/alarm/getList', '/notice/getList']),
  );
});

test.each(['maker', 'firm'])("no call of a %s changes its rival's records", async (party) => {
  const tables = [
    'piles',
    'owners',
    'cars',
    'cards',
    'workOrders',
    'workOrderEvents',
    'commands',
    'alarms',
    'devices',
    'firms',
    'electricians',
    'firmSheets',
    'firmSheetLines',
    'clients',
  ];
  const stored = () =>
    Promise.all(tables.map((table) => server.app.db.selectFrom(table).selectAll().orderBy('id').execute()));
  const withoutClocks = (rows) => JSON.stringify(rows, (name, value) => (name === 'lastSeenAtMs' ? 0 : value));
  const input = {
    ...{
      ...THEIRS,
      ...PASSING,
      ...applicationOf(9),
      codes: ['OTHER-SPARE'],
      month,
      deadline: today,
      validUntil: today,
    },
    ...{
      name: 'x',
      note: 'x',
      reason: 'x',
      text: 'x',
      description: 'x',
      certificateCode: 'x',
      tag: 'NEW',
      how: 'call',
      action: 'start',
    },
    ...{
      protocol: 'ocpp1.6',
      ratedKw: 7,
      cover: 'device',
      state: 'faulty',
      kind: 'bonus',
      method: 'cash',
      parking: 'garage',
    },
    ...{
      amountFen: 1,
      feeFen: 1,
      cableM: 1,
      openingWh: 0,
      toOwnerId: 1,
      departmentId: other.firm.departmentId,
      returnedItems: ['cable'],
    },
  };
  const before = withoutClocks(await stored());
  const done = [];
  for (const endpoint of routes) {
    const isOfBusiness =
      /^\/(pile|owner|car|card|order|alarm|workOrder|device|firm|firmSheet|electrician|client)\//.test(endpoint.path);
    if (
      endpoint.method === 'POST' &&
      isOfBusiness &&
      !endpoint.upload &&
      (await mine[party].send(endpoint, input)).code < 300
    )
      done.push(endpoint.path);
  }
  expect([done.filter((path) => !/propose/.test(path)), withoutClocks(await stored())]).toEqual([[], before]);
});

test("a maker's key and account count only its own, and follow a pile to another client", async () => {
  const { key } = await server.call(editApiKey, {
    name: 'ERP',
    role: `Maker${mine.maker.id}`,
    clientId: mine.maker.id,
  });
  const period = { from: TEST_DAY, to: today };
  const energyOf = async (client, filter = {}) => [
    (await client.call(getDashboard, { ...period, ...filter })).total.energyWh,
    (await client.call(listOrders, filter)).totals.energyWh,
  ];
  await expect.poll(() => energyOf(server)).toEqual([5000, 5000]);
  expect(await energyOf(server.as(key))).toEqual([1000, 1000]);
  expect(await energyOf(server, { clientId: other.maker.id })).toEqual([4000, 4000]);
  expect(await energyOf(server, { departmentId: mine.firm.departmentId })).toEqual([1000, 1000]);

  const pile = { id: mine.pileId, code: mine.code, protocol: 'ocpp1.6', ratedKw: 7, clientId: other.maker.id };
  expect((await mine.maker.send(editPile, pile)).code).toBe(403);
  await server.call(editPile, pile);
  expect([await energyOf(mine.maker), await energyOf(other.maker)]).toEqual([
    [0, 0],
    [5000, 5000],
  ]);
  const pilesOfOwner = async (client) => (await client.call(listOwners, { name: 'MINE' })).list[0].pileCount;
  expect([await pilesOfOwner(mine.maker), await pilesOfOwner(server)]).toEqual([0, 1]);
  expect((await server.send(editUser, { id: 1, username: 'admin', clientId: mine.maker.id })).data.reason).toBe(
    'adminWithClient',
  );
});
