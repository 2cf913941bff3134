import type { Permission } from '../../contract/kernel/access';
import type { TestServer } from './test-server';

/** A new department, with an account that has these permissions and sees nothing else. */
export async function addDepartment(server: TestServer, name: string, permissions: Permission[]) {
  const { id } = await server.app.commit(async (tx) => {
    const role = { name, permissions: JSON.stringify(permissions), limitedToDepartment: 1, createdAtMs: 0 } as const;
    await tx.insertInto('roles').values(role).execute();
    return tx.insertInto('departments').values({ name, createdAtMs: 0 }).returning('id').executeTakeFirstOrThrow();
  });
  return { departmentId: id, member: await server.addUser([name], id) };
}
