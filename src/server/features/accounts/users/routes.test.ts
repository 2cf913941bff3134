import { afterAll, expect, test } from 'vitest';
import { deleteDepartments, editDepartment, listDepartments } from '../../../../contract/accounts/departments';
import { editProfile, getProfile } from '../../../../contract/accounts/profile';
import { deleteRoles, editRole, listRoles } from '../../../../contract/accounts/roles';
import { getUserInfo, signIn } from '../../../../contract/accounts/session';
import { deleteUsers, editUser, listUsers, resetUserPassword } from '../../../../contract/accounts/users';
import { editOwner, listOwners } from '../../../../contract/owners/owners';
import { startTestServer } from '../../../testing/test-server';

const server = await startTestServer();
afterAll(server.close);

const signedIn = async (username, password) =>
  server.as((await server.as().call(signIn, { username, password })).token);
const statusOf = async (client) => (await client.send(getUserInfo)).code;
const faultsOf = async (endpoint, input) => Object.keys((await server.send(endpoint, input)).data?.fields ?? {});

test('a name, a password and roles are enough for an account, whose password is never sent back', async () => {
  const { id } = await server.call(editUser, { username: 'Wang', password: 'wang-password', roles: ['Editor'] });
  await server.call(editUser, { id, username: 'Wang', email: 'wang@example.com' });
  expect(await (await signedIn('wang', 'wang-password')).call(getUserInfo)).toMatchObject({ id, roles: ['Editor'] });
  const found = await server.call(listUsers, { username: 'ANG', role: 'editor', status: 'active' });
  expect(found.list).toMatchObject([{ id, email: 'wang@example.com', lastSignInAt: expect.any(String) }]);
  expect(JSON.stringify(found)).not.toMatch(/password|argon/i);
});

test.each([
  [{ username: 'ADMIN' }, 'username'],
  [{ username: 'key:erp' }, 'username'],
  [{ password: undefined }, 'password'],
  [{ password: '12345' }, 'password'],
  [{ roles: ['Editor', 'Nobody'] }, 'roles'],
  [{ departmentId: 999 }, 'departmentId'],
  [{ email: 'no-at-sign' }, 'email'],
])('a new account with %j is refused at that field, and leaves nothing behind', async (fault, field) => {
  expect(await faultsOf(editUser, { username: 'faulty', password: '123456', ...fault })).toEqual([field]);
  expect((await server.call(listUsers, { username: 'faulty' })).total).toBe(0);
});

test('disabling, a new password and deleting each end the sign-ins for good', async () => {
  const [disabled, reset, edited, deleted] = await Promise.all([1, 2, 3, 4].map(() => server.addUser(['Editor'])));
  const named = ({ id, username }) => ({ id, username });
  await server.call(editUser, { ...named(disabled), disabled: true });
  await server.call(editUser, { ...named(disabled), disabled: false });
  const { password } = await server.call(resetUserPassword, { id: reset.id });
  await server.call(editUser, { ...named(edited), password: 'set-by-admin' });
  await server.call(deleteUsers, { ids: [deleted.id] });
  expect(await Promise.all([disabled, reset, edited, deleted].map(statusOf))).toEqual([401, 401, 401, 401]);
  expect(await statusOf(await signedIn(reset.username, password))).toBe(200);
});

test('the last Admin who can sign in stays one, even when two demote each other at once', async () => {
  const own = { id: (await server.call(getUserInfo)).id, username: 'admin' };
  await server.call(editUser, { username: 'away', password: '123456', roles: ['Admin'], disabled: true });
  for (const [endpoint, input] of [
    [editUser, { ...own, roles: ['Editor'] }],
    [editUser, { ...own, disabled: true }],
    [deleteUsers, { ids: [own.id] }],
  ]) {
    expect(await server.send(endpoint, input)).toMatchObject({ code: 409, msg: expect.stringContaining('last Admin') });
  }

  const other = await server.addUser(['Admin']);
  expect((await server.send(deleteUsers, { ids: [own.id] })).msg).toContain('your own account');
  const replies = await Promise.all([
    server.send(editUser, { id: other.id, username: other.username, roles: [] }),
    other.send(editUser, { ...own, roles: [] }),
  ]);
  expect(replies.filter(({ code }) => code === 200)).toHaveLength(1);
  if (replies[1].code === 200) await other.call(editUser, { ...own, roles: ['Admin'] });
});

test('the profile changes contact details, and nothing that gives rights', async () => {
  const user = await server.addUser(['Editor']);
  await user.call(editProfile, {
    id: 1,
    displayName: '李四',
    phone: '139 0000 1111',
    roles: ['Admin'],
    username: 'boss',
  });
  expect(await user.call(getProfile)).toMatchObject({
    username: user.username,
    displayName: '李四',
    phone: '13900001111',
    roles: ['Editor'],
  });
  expect((await server.call(getProfile)).displayName).toBeNull();
});

test("a change to a role reaches its users' next call, and a held role cannot be deleted", async () => {
  const { id } = await server.call(editRole, { role: '客服', btnRolesCheckedList: ['read:owner'] });
  const user = await server.addUser(['客服']);
  const answers = async () => [
    (await user.send(listOwners)).code,
    (await user.send(editOwner, { name: 'A', phone: '13900000001' })).code,
  ];
  expect(await answers()).toEqual([200, 403]);
  await server.call(editRole, { id, role: '前台', btnRolesCheckedList: ['write:owner'] });
  expect(await answers()).toEqual([403, 200]);
  expect((await server.send(deleteRoles, { ids: [id] })).msg).toContain('still has users (1)');
  await server.call(deleteUsers, { ids: [user.id] });
  await server.call(deleteRoles, { ids: [id] });
});

test('no role can pass for Admin or for a permission, and the built-in ones stay', async () => {
  for (const role of ['admin', 'write:pile', 'Admin\u200b'])
    expect(await faultsOf(editRole, { role })).toEqual(['role']);
  expect(await faultsOf(editRole, { role: 'R', btnRolesCheckedList: ['Admin'] })).toEqual(['btnRolesCheckedList.0']);
  const [admin, editor] = (await server.call(listRoles)).list;
  const replies = await Promise.all([
    server.send(editRole, { ...admin, role: 'Boss' }),
    server.send(editRole, { ...admin, limitedToDepartment: true }),
    server.send(editRole, { ...admin, btnRolesCheckedList: [] }),
    server.send(editRole, { ...admin, hiddenRoutes: ['Piles'] }),
    server.send(deleteRoles, { ids: [editor.id] }),
  ]);
  expect(replies.map(({ code }) => code)).toEqual([409, 409, 409, 409, 409]);
  await server.call(editRole, { ...admin, description: 'Runs the place' });
});

test('departments form an ordered tree with no circle, and go only when empty', async () => {
  const add = async (name, parentId, order) => (await server.call(editDepartment, { name, parentId, order })).id;
  const head = await add('总部');
  const [north, south] = [await add('North', head, 2), await add('South', head, 1)];
  const team = await add('Team', north);
  const names = async (filter) =>
    (await server.call(listDepartments, { flat: true, ...filter })).list.map(({ name }) => name);
  expect(await names()).toEqual(['总部', 'South', 'North', 'Team']);
  expect(await names({ name: 'nor' })).toEqual(['总部', 'North', 'Team']);
  expect((await server.call(listDepartments)).list).toMatchObject([
    { children: [{ parentName: '总部' }, { children: [{ id: team }] }] },
  ]);

  for (const parentId of [head, team, 999])
    expect(await faultsOf(editDepartment, { id: head, name: '总部', parentId })).toEqual(['parentId']);
  expect(await faultsOf(editDepartment, { name: 'north', parentId: head })).toEqual(['name']);
  const member = await server.addUser([], south);
  expect((await server.call(listUsers, { departmentId: head })).list).toMatchObject([
    { id: member.id, departmentName: 'South' },
  ]);
  for (const id of [north, south]) expect((await server.send(deleteDepartments, { ids: [id] })).code).toBe(409);
  await server.call(deleteDepartments, { ids: [north, team] });
  expect(await names()).toEqual(['总部', 'South']);
});
