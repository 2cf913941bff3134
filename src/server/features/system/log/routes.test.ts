import { sql } from 'kysely';
import { afterAll, expect, test } from 'vitest';
import { addDays, DAY_MS, dayOf } from '../../../../calendar/business-time';
import { editDepartment } from '../../../../contract/accounts/departments';
import { editRole } from '../../../../contract/accounts/roles';
import { changePassword, signIn } from '../../../../contract/accounts/session';
import { deleteUsers, editUser, resetUserPassword } from '../../../../contract/accounts/users';
import { sendCommand } from '../../../../contract/commands/commands';
import { describeAction } from '../../../../contract/kernel/action-words';
import { listCards } from '../../../../contract/owners/cards';
import { editPile, resetPileKey } from '../../../../contract/piles/piles';
import { listLog } from '../../../../contract/system/system-log';
import { readSettings } from '../../../platform/settings';
import { passTime } from '../../../testing/test-clock';
import { addPile, dial, TEST_KEY } from '../../../testing/test-pile';
import { startTestServer, TEST_PASSWORD } from '../../../testing/test-server';
import { tidyAccounts } from '../../accounts/jobs';

const server = await startTestServer({ logLevel: 'silent' });
afterAll(server.close);

const latest = async (filters) => (await server.call(listLog, filters)).list[0];

test('a change says who, from where, and what changed, in either language', async () => {
  const { id } = await server.call(editUser, { username: 'zhao', password: 'zhao-password' });
  await server.call(editUser, { id, username: 'zhao', roles: ['Editor'], phone: '13912345678' });
  expect(await latest()).toMatchObject({
    account: 'admin',
    ip: '127.0.0.1',
    type: 'database',
    executeResult: 'success',
    description: 'Change user',
    subject: 'zhao',
    changes: [
      { field: 'phone', from: null, to: '139****5678' },
      { field: 'roles', from: null, to: 'Editor' },
    ],
  });
  const { data } = await server.send(listLog, { subject: 'zhao' }, { 'accept-language': 'zh' });
  expect(data.list.map(({ description }) => description)).toEqual(['修改用户', '添加用户']);
  expect(describeAction('/solarPanel/doDelete')).toEqual({ zh: '删除 solar panel', en: 'Delete solar panel' });
});

test('an auditor reads the log in names, and nothing else', async () => {
  await server.call(editRole, { role: 'Auditor', btnRolesCheckedList: ['manage:systemLog'] });
  const [auditor, editor] = [await server.addUser(['Auditor']), await server.addUser(['Editor'])];
  const { id: departmentId } = await server.call(editDepartment, { name: '华北中心' });
  const { id, code } = await addPile(server);
  await server.call(editPile, { id, code, protocol: 'ocpp1.6', ratedKw: 7, departmentId, regionCode: '130102' });

  const [{ changes }] = (await auditor.call(listLog, { subject: code })).list;
  const now = Object.fromEntries(changes.map(({ field, toText }) => [field, toText]));
  expect(now).toMatchObject({ departmentId: '华北中心', regionCode: expect.stringContaining('长安区') });
  expect([(await auditor.send(listCards)).code, (await editor.send(listLog)).code]).toEqual([403, 403]);
});

test("a command's line shows what the pile answered", async () => {
  const pile = await addPile(server);
  const link = await dial(server, pile);
  await link.call('Heartbeat', {});
  link.answers.RemoteStartTransaction = { status: 'Rejected' };
  await server.call(sendCommand, { code: pile.code, action: 'start' });
  await expect
    .poll(() => latest({ type: 'operation' }))
    .toMatchObject({ subject: pile.code, facts: { action: 'start', outcome: 'rejected' } });
});

test('refused changes, failed sign-ins and server errors each have their result', async () => {
  const editor = await server.addUser(['Editor']);
  await editor.send(deleteUsers, { ids: [1] });
  expect(await latest({ executeResult: 'refused' })).toMatchObject({ account: editor.username, status: 403 });
  await server.as().send(signIn, { username: 'admin', password: 'a-near-miss' });
  expect(await latest({ type: 'system' })).toMatchObject({ account: 'admin', executeResult: 'loginFailure' });

  await sql`alter table cards rename to lost`.execute(server.app.db);
  const failed = await editor.send(listCards);
  await sql`alter table lost rename to cards`.execute(server.app.db);
  expect(failed).toEqual({ code: 500, msg: 'The server failed: try again later', data: { reason: 'serverError' } });
  expect(await latest()).toMatchObject({
    action: '/card/getList',
    type: 'system',
    executeResult: 'interfaceException',
  });
});

test('no password, key, hash or token is ever in it', async () => {
  const user = await server.addUser(['Editor']);
  await user.call(changePassword, { oldPassword: TEST_PASSWORD, password: 'chosen-password' });
  await server.as().send(signIn, { username: 'password-in-name-field', password: 'a-near-miss' });
  const reset = await server.call(resetUserPassword, { id: user.id });
  const pileKey = await server.call(resetPileKey, await addPile(server));
  const stored = JSON.stringify(await server.app.db.selectFrom('systemLog').selectAll().execute());
  const typed = [TEST_PASSWORD, TEST_KEY, 'zhao-password', 'chosen-password', 'in-name-field', 'near-miss'];
  const secrets = [...typed, reset.password, pileKey.password, user.token, '$argon2'];
  expect(secrets.filter((secret) => stored.includes(secret))).toEqual([]);
});

test('it is filtered by business day, and kept for a year unless set otherwise, never under six months', async () => {
  const { total, list } = await server.call(listLog, { sortBy: 'datetime' });
  const firstDay = dayOf(Date.parse(list[0].datetime), server.app.zone);
  expect((await server.call(listLog, { from: firstDay, to: addDays(firstDay, 1) })).total).toBe(total);
  expect((await server.call(listLog, { to: addDays(firstDay, -1) })).total).toBe(0);

  const keptAfter = async (days) => {
    passTime(days * DAY_MS);
    await tidyAccounts(server.app);
    return (await server.app.db.selectFrom('systemLog').select('id').execute()).length;
  };
  expect([await keptAfter(365), await keptAfter(2)]).toEqual([total, 0]);
  expect(() => readSettings({ systemLogDays: '180' })).toThrow('SYSTEM_LOG_DAYS');
});
