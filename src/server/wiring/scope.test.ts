import { afterAll, expect, test, vi } from 'vitest';
import { editDepartment, listDepartmentChoices } from '../../contract/accounts/departments';
import { editRole } from '../../contract/accounts/roles';
import { listCommands, sendCommand } from '../../contract/commands/commands';
import { PERMISSIONS } from '../../contract/kernel/access';
import { getOrder, listOrders } from '../../contract/orders/orders';
import { deleteCards, editCard, listCards } from '../../contract/owners/cards';
import { editCar } from '../../contract/owners/cars';
import { editOwner, getOwner, listOwners } from '../../contract/owners/owners';
import { deletePiles, editPile, getPile, listPiles } from '../../contract/piles/piles';
import { getOverview } from '../../contract/reports/overview';
import { search } from '../../contract/reports/search';
import { rightsOfRoles } from '../features/accounts/rights';
import { withExports } from '../http/exports';
import { STRANGER, SYSTEM } from '../kernel/actor';
import { addPile, at, dial } from '../testing/test-pile';
import { startTestServer } from '../testing/test-server';
import { apiRoutes } from './routes';

const server = await startTestServer();
afterAll(server.close);

const department = async (name, parentId) => (await server.call(editDepartment, { name, parentId })).id;
const head = await department('Head');
const centre = await department('Centre', head);
const team = await department('Team', centre);
const elsewhere = await department('OTHER-centre', head);

/** A pile that has charged, with its owner, card and a command, all named after `code`. */
async function household(code, departmentId, energyWh) {
  const pile = await addPile(server, { code, departmentId });
  await server.call(editOwner, { id: pile.ownerId, name: `${code}-owner`, phone: '13900000000' });
  await server.call(editCard, { id: pile.cardId, tag: `${code}-CARD`, ownerId: pile.ownerId });
  const link = await dial(server, { code, tag: `${code}-CARD` });
  const orderId = await link.charge(at('10:00'), at('12:00'), energyWh);
  await link.call('StatusNotification', { connectorId: 1, status: 'Available', errorCode: 'NoError' });
  const { id } = await server.call(sendCommand, { code, action: 'start' });
  await vi.waitUntil(async () => (await server.call(listCommands, { id })).list[0].status === 'accepted', 20_000);
  return { ...pile, orderId, link };
}

await household('MINE-1', centre, 1000);
const below = await household('MINE-2', team, 2000);
const others = [
  await household('OTHER-1', elsewhere, 4000),
  await household('OTHER-2', head, 8000),
  await household('OTHER-3', null, 16_000),
];

await server.call(editRole, { role: 'Local', btnRolesCheckedList: [...PERMISSIONS], limitedToDepartment: true });
const local = await server.addUser(['Local'], centre);

test.each([
  [listPiles, 'code', ''],
  [listOrders, 'pileCode', ''],
  [listCommands, 'pileCode', ''],
  [listOwners, 'name', '-owner'],
  [listCards, 'tag', '-CARD'],
])('list %# holds the subtree and nothing else', async (endpoint, field, ending) => {
  const { list, total } = await local.call(endpoint);
  expect([total, ...list.map((row) => row[field]).sort()]).toEqual([2, `MINE-1${ending}`, `MINE-2${ending}`]);
  expect((await server.call(endpoint)).total).toBe(5);
});

test('so do the search, the figures and the choice of departments', async () => {
  expect((await local.call(search, { keyword: 'OTHER' })).list).toEqual([]);
  expect(
    (await local.call(search, { keyword: String(others[0].orderId) })).list.filter(({ kind }) => kind === 'order'),
  ).toEqual([]);
  expect((await local.call(search, { keyword: 'MINE' })).total).toBe(4);

  const energyOf = async (client) =>
    (await client.call(getOverview)).orders.trend.reduce((sum, day) => sum + day.energyWh, 0);
  await expect.poll(() => energyOf(server)).toBe(31_000);
  expect(await energyOf(local)).toBe(3000);
  expect((await local.call(getOverview)).piles.total).toBe(2);
  expect((await local.call(listDepartmentChoices)).list).toEqual([
    { id: centre, parentId: null, name: 'Centre' },
    { id: team, parentId: centre, name: 'Team' },
  ]);
});

test('no answer and no export of any endpoint names a record from outside, even when asked for it', async () => {
  const [{ id, code, ownerId }] = others;
  const questions = [
    {},
    { id },
    { pileId: id },
    { ownerId },
    { code },
    { pileCode: code },
    { departmentId: elsewhere },
    { keyword: 'OTHER' },
  ];
  const reads = withExports(apiRoutes(server.app.settings, server.importQueue)).filter(
    ({ endpoint }) => endpoint.method === 'GET' && !endpoint.personal,
  );
  async function telling({ token }) {
    const paths = new Set();
    for (const { endpoint } of reads) {
      const takes = (question) => Object.keys(question).every((name) => endpoint.input?.shape?.[name]);
      for (const question of questions.filter(takes)) {
        const url = `${server.url}/api${endpoint.path}?${new URLSearchParams(question)}`;
        const text = await (await fetch(url, { headers: { authorization: `Bearer ${token}` } })).text();
        if (text.includes('OTHER-')) paths.add(endpoint.path);
      }
    }
    return [...paths];
  }
  expect(await telling(local)).toEqual([]);
  expect(await telling(server)).toEqual(
    expect.arrayContaining(['/pile/getList', '/order/getList/export', '/owner/getDetail']),
  );
});

test.each([
  ['an owner', { ...STRANGER, kind: 'owner', ownerId: 0 }],
  ['a stranger', STRANGER],
  [
    'an account with no role',
    { ...STRANGER, kind: 'staff', userId: 0, ...(await rightsOfRoles(server.app.db, [], head)) },
  ],
])('past the permission check, %s would still see no pile, owner or order', async (_, actor) => {
  const { app } = server;
  const ofCustomers = apiRoutes(app.settings, server.importQueue).filter(
    ({ endpoint }) => endpoint.method === 'GET' && endpoint.access.startsWith('read:'),
  );
  async function telling(asker) {
    const view = { db: app.db, zone: app.zone, actor: asker, language: 'en' };
    const paths = [];
    for (const { endpoint, handle } of ofCustomers) {
      const input = endpoint.input?.safeParse(endpoint.path.endsWith('getDetail') ? { id: 1 } : {}).data;
      const answer = input && (await handle({ app, view, actor: asker, input }).catch((refusal) => refusal.reason));
      if (/MINE-|OTHER-/.test(JSON.stringify(answer))) paths.push(endpoint.path);
    }
    return paths;
  }
  expect(await telling(actor)).toEqual([]);
  expect(await telling(SYSTEM)).toEqual(expect.arrayContaining(['/pile/getDetail', '/order/getList', '/card/getList']));
});

test('a record from outside cannot be opened, changed, commanded or used', async () => {
  for (const { id, code, ownerId, cardId, orderId } of others) {
    const pile = { code, protocol: 'ocpp1.6', ratedKw: 7 };
    const replies = await Promise.all([
      local.send(getPile, { id }),
      local.send(getOwner, { id: ownerId }),
      local.send(getOrder, { id: orderId }),
      local.send(editPile, { ...pile, id }),
      local.send(editOwner, { id: ownerId, name: 'Taken', phone: '13900000000' }),
      local.send(deletePiles, { ids: [id] }),
      local.send(deleteCards, { ids: [cardId] }),
      local.send(sendCommand, { code, action: 'start' }),
      local.send(editCard, { tag: 'NEW', ownerId }),
      local.send(editPile, { ...pile, code: 'NEW', ownerId }),
    ]);
    expect(replies.map((reply) => reply.code)).toEqual([404, 404, 404, 404, 404, 404, 404, 404, 400, 400]);
  }
  expect((await local.send(editOwner, { name: 'N', phone: '13900000000', departmentId: elsewhere })).code).toBe(403);
});

test('a limited user with no department sees nothing, and moving a department takes effect at once', async () => {
  expect((await (await server.addUser(['Local', 'Editor'])).call(listPiles)).total).toBe(0);
  await server.call(editDepartment, { id: team, name: 'Team', parentId: head });
  expect((await local.call(listPiles)).total).toBe(1);
  await server.call(editDepartment, { id: team, name: 'Team', parentId: centre });
});

test('live events tell of the subtree only', async () => {
  const stream = await fetch(`${server.url}/api/events`, { headers: { authorization: `Bearer ${local.token}` } });
  const reader = stream.body.pipeThrough(new TextDecoderStream()).getReader();
  const [other] = others;
  await server.call(editOwner, { id: other.ownerId, name: 'OTHER-renamed', phone: '13900000000' });
  await server.call(editCard, { tag: 'OTHER-SPARE', ownerId: other.ownerId });
  await server.call(sendCommand, { code: other.code, action: 'start' });
  await other.link.charge(at('14:00'), at('15:00'), 1000);
  // Hints keep their order, so whatever was told of the others has arrived by the time that this has.
  await server.call(editCar, { ownerId: below.ownerId, vin: 'LSVAU2180N2183294', skipVinCheck: true });

  let heard = '';
  while (!heard.includes('"car"')) heard += (await reader.read()).value;
  await reader.cancel();
  expect(heard).not.toMatch(/"(owner|card|order|command|systemLog)"/);
});
