import { afterAll, expect, test } from 'vitest';
import { listUsers } from '../../../contract/accounts/users';
import { SYSTEM } from '../../kernel/actor';
import { startTestServer } from '../../testing/test-server';
import { saveDepartment } from './departments/edit';
import { storedPassword } from './passwords';
import { saveRole } from './roles/edit';
import { saveUser } from './users/edit';

const server = await startTestServer();
afterAll(() => server.close());

test('the server itself can add a department, a role and an account, as of a past time', async () => {
  const atMs = Date.UTC(2024, 0, 1);
  const password = await storedPassword('123456', 'li', { isGiven: true });
  await server.app.change(SYSTEM, async ({ as }) => {
    const change = as({ atMs });
    const { id: departmentId } = await saveDepartment(change, { name: 'Wuhan' });
    await saveRole(change, { role: 'Fitter', limitedToDepartment: true });
    await saveUser(change, { username: 'li', password, roles: ['Fitter'], departmentId, disabled: true });
  });
  const { list } = await server.call(listUsers, { username: 'li' });
  expect(list).toMatchObject([{ roles: ['Fitter'], departmentName: 'Wuhan', status: 'disabled' }]);
  expect(Date.parse(list[0].datatime)).toBe(atMs);
});
