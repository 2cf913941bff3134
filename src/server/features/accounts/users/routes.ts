import { sql } from 'kysely';
import { deleteUsers, editUser, listUsers, resetUserPassword } from '../../../../contract/accounts/users';
import type { Route } from '../../../http/route';
import { handlerRoute } from '../../../http/route';
import { sessionIdOf } from '../../../kernel/actor';
import { paginate } from '../../../kernel/lists';
import { deleteRecord, findRecord, type Use } from '../../../kernel/records';
import { found } from '../../../kernel/refusal';
import { allOf, among, anyOf, contains, equals, sameText } from '../../../platform/db/conditions';
import { replacePassword } from '../new-password';
import { hashPassword, randomPassword } from '../passwords';
import { subtreeOf } from '../rights';
import { keepAnAdmin, refuseOwnAccount, saveUser } from './edit';
import { allUsers, deleteAvatar, heldRoles, roleNamesOf, showUser, userStatus } from './queries';

const USES: Use[] = [{ table: 'apiKeys', column: 'userId', what: { zh: 'API 密钥', en: 'API keys' } }];

export const userRoutes: Route[] = [
  handlerRoute(listUsers, async ({ db }, { input }) => {
    const { id, username, role, departmentId, status } = input;
    const filters = allOf(
      equals('users.id', id),
      username && anyOf(contains('username', username), contains('displayName', username)),
      role && sql`users.id in ${heldRoles(db).select('userId').where(sameText('roles.name', role))}`,
      departmentId && among('departmentId', await subtreeOf(db, departmentId)),
      status && sql`${userStatus} = ${status}`,
    );
    const { list, total } = await paginate(allUsers(db).where(filters), input, {
      sorting: { username: 'username', lastSignInAt: 'lastSignInAtMs', datatime: 'users.createdAtMs' },
      newestFirst: ['users.id'],
      show: (row) => row,
    });
    const rolesOf = await roleNamesOf(
      db,
      list.map((row) => row.id),
    );
    return { list: list.map((row) => showUser(row, rolesOf(row.id))), total };
  }),

  handlerRoute(
    editUser,
    async (_app, { input: { password, ...input }, actor, change }) => {
      const passwordHash = password && (await hashPassword(password));
      return change((edit) => saveUser(edit, actor, { ...input, passwordHash }));
    },
    { touches: ['notice'] },
  ),

  handlerRoute(
    resetUserPassword,
    async (_app, { input, actor, change }) => {
      const password = input.password ?? randomPassword();
      const passwordHash = await hashPassword(password);
      await change(async ({ tx, audit }) => {
        const user = found(await findRecord(tx, 'users', input.id));
        await replacePassword(tx, user, passwordHash, sessionIdOf(actor));
        audit({ subject: user.username });
      });
      return { password: input.password ? undefined : password };
    },
    { message: { zh: '密码已重置', en: 'The password was reset' } },
  ),

  handlerRoute(deleteUsers, (_app, { input, actor, change }) =>
    change(async (edit) => {
      for (const id of new Set(input.ids)) {
        const user = found(await findRecord(edit.tx, 'users', id));
        await deleteRecord(edit, 'users', { id, name: user.username, subject: user.username }, USES);
        await deleteAvatar(edit.tx, user);
      }
      await keepAnAdmin(edit.tx);
      for (const id of input.ids) refuseOwnAccount(actor, id);
      return null;
    }),
  ),
];
