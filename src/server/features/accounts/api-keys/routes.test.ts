import { afterAll, expect, test } from 'vitest';
import { addDays, DAY_MS, dayOf, instantAt } from '../../../../calendar/business-time';
import { deleteApiKeys, editApiKey, listApiKeys } from '../../../../contract/accounts/api-keys';
import { editDepartment } from '../../../../contract/accounts/departments';
import { editRole } from '../../../../contract/accounts/roles';
import { deleteUsers, editUser } from '../../../../contract/accounts/users';
import { editOwner, listOwners } from '../../../../contract/owners/owners';
import { listLog } from '../../../../contract/system/system-log';
import { passTime } from '../../../testing/test-clock';
import { startTestServer } from '../../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const statusOf = async (key) => (await server.as(key).send(listOwners)).code;
const rowOf = async (id) => (await server.call(listApiKeys, { id })).list[0];

test('a key is shown once, acts under its own name, outlives tokens, and stops when revoked', async () => {
  const { id, key } = await server.call(editApiKey, { name: 'ERP', role: 'Editor' });
  expect(await server.call(editApiKey, { id, name: 'ERP', role: 'Editor' })).toEqual({ id });
  expect((await rowOf(id)).lastUsedAt).toBeNull();
  await server.as(key).call(editOwner, { name: 'A', phone: '13900000001' });
  expect(await rowOf(id)).toMatchObject({ ending: key.slice(-4), status: 'active', lastUsedAt: expect.any(String) });
  expect((await server.call(listLog)).list[0]).toMatchObject({ account: 'key:ERP', description: 'Add owner' });
  for (const table of ['apiKeys', 'systemLog']) {
    expect(JSON.stringify(await server.app.db.selectFrom(table).selectAll().execute())).not.toContain(key.slice(4, 20));
  }

  passTime(30 * DAY_MS);
  expect(await statusOf(key)).toBe(200);
  passTime(-30 * DAY_MS);
  await server.call(deleteApiKeys, { ids: [id] });
  expect(await statusOf(key)).toBe(401);
});

test("it has its role's department limit, and even an Admin's key makes no keys", async () => {
  const { id: departmentId } = await server.call(editDepartment, { name: 'Branch' });
  await server.call(editRole, { role: 'Local', btnRolesCheckedList: ['read:owner'], limitedToDepartment: true });
  await server.call(editOwner, { name: 'Near', phone: '13900000002', departmentId });
  await server.call(editOwner, { name: 'Far', phone: '13900000003' });
  const local = await server.call(editApiKey, { name: 'Local', role: 'Local', departmentId });
  expect((await server.as(local.key).call(listOwners)).list).toMatchObject([{ name: 'Near' }]);
  const { key } = await server.call(editApiKey, { name: 'Root', role: 'Admin' });
  expect((await server.as(key).send(editApiKey, { name: 'Child', role: 'Admin' })).code).toBe(403);
});

test('it ends with its last day in business time', async () => {
  const { zone } = server.app;
  const today = dayOf(Date.now(), zone);
  expect((await server.send(editApiKey, { name: 'Past', role: 'Editor', validUntil: addDays(today, -1) })).code).toBe(
    400,
  );
  const { key } = await server.call(editApiKey, { name: 'Trial', role: 'Editor', validUntil: addDays(today, 1) });
  passTime(0);
  passTime(instantAt(addDays(today, 2), 0, zone) - Date.now() - 1);
  expect(await statusOf(key)).toBe(200);
  passTime(1);
  expect(await statusOf(key)).toBe(401);
});

test('it stops when its keeper is no longer an Admin, until another takes it over', async () => {
  const keeper = await server.addUser(['Admin']);
  const { id, key } = await keeper.call(editApiKey, { name: 'Kept', role: 'Editor' });
  await server.call(editUser, { id: keeper.id, username: keeper.username, roles: ['Editor'] });
  expect([await statusOf(key), (await rowOf(id)).status]).toEqual([401, 'suspended']);
  expect((await server.send(deleteUsers, { ids: [keeper.id] })).msg).toContain('API keys (1)');
  await server.call(editApiKey, { id, name: 'Kept', role: 'Editor' });
  expect([await statusOf(key), (await rowOf(id)).keeper]).toEqual([200, 'admin']);
});
