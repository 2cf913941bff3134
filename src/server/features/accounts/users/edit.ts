import type * as z from 'zod';
import type { editUser } from '../../../../contract/accounts/users';
import { ADMIN_ROLE } from '../../../../contract/kernel/access';
import type { Account } from '../../../kernel/actor';
import { sessionIdOf } from '../../../kernel/actor';
import type { Change } from '../../../kernel/change';
import { editedRecord, findRecord, saveRecord } from '../../../kernel/records';
import { fieldRefusal, Refusal, referred } from '../../../kernel/refusal';
import { bit } from '../../../platform/db/columns';
import type { Db, Row } from '../../../platform/db/database';
import { replacePassword } from '../new-password';
import { notifyUser } from '../notices/notify';
import { chosenRole } from '../roles/queries';
import { claimUsername, heldRoles, roleNamesOf } from './queries';

type UserEdit = Omit<z.output<NonNullable<typeof editUser.input>>, 'password'> & { passwordHash: string | undefined };

/** Run after a change to accounts, which it undoes by throwing. */
export async function keepAnAdmin(tx: Db): Promise<void> {
  // Locks the role's row, so that two nodes cannot each remove the Admin that the other counts on.
  await tx.updateTable('roles').set({ name: ADMIN_ROLE }).where('name', '=', ADMIN_ROLE).execute();
  const admin = await heldRoles(tx)
    .innerJoin('users', 'users.id', 'userRoles.userId')
    .select('users.id')
    .where('roles.name', '=', ADMIN_ROLE)
    .where('users.disabled', '=', 0)
    .executeTakeFirst();
  if (admin) return;
  throw new Refusal(409, 'lastAdmin', {
    zh: '最后一个管理员不能被删除、停用或取消 Admin 角色',
    en: 'The last Admin cannot be deleted, disabled or demoted',
  });
}

export function refuseOwnAccount(actor: Account, userId: number): void {
  if (userId === actor.userId) {
    throw new Refusal(409, 'ownAccount', {
      zh: '不能停用或删除自己的账号',
      en: 'You cannot disable or delete your own account',
    });
  }
}

/** Returns the change for the log, or nothing if there was none. */
async function giveRoles(tx: Db, userId: number, names: string[]): Promise<object | undefined> {
  const from = (await roleNamesOf(tx, [userId]))(userId);
  const roleIds = new Set<number>();
  for (const name of names) roleIds.add((await chosenRole(tx, 'roles', name)).id);
  await tx.deleteFrom('userRoles').where('userId', '=', userId).execute();
  for (const roleId of roleIds) await tx.insertInto('userRoles').values({ userId, roleId }).execute();

  const to = (await roleNamesOf(tx, [userId]))(userId);
  if (JSON.stringify(from) === JSON.stringify(to)) return undefined;
  const text = { zh: `您的角色现为：${to.join('、')}`, en: `Your roles are now: ${to.join(', ')}` };
  if (to.length) await notifyUser(tx, userId, 'email', { text });
  return { roles: { from, to } };
}

export async function saveUser(edit: Change, actor: Account, input: UserEdit): Promise<Row<'users'>> {
  const { tx, audit } = edit;
  const { id, version, roles, disabled, ...fields } = input;
  const before = await editedRecord({ id, version }, (userId) => findRecord(tx, 'users', userId));
  const passwordHash = fields.passwordHash ?? before?.passwordHash;
  if (!passwordHash)
    throw fieldRefusal('password', 'required', { zh: '请设置密码', en: 'Give the account a password' });
  await claimUsername(tx, fields.username, id);
  if (fields.departmentId) referred('departmentId', await findRecord(tx, 'departments', fields.departmentId));

  // The roles are in another table, but belong on the same line of the log.
  const logged: { changes?: object } = {};
  const user = await saveRecord(
    edit.as({ audit: ({ detail }) => Object.assign(logged, detail) }),
    'users',
    { before, version },
    { ...fields, passwordHash, disabled: bit(disabled) },
  );
  const roleChange = roles && (await giveRoles(tx, user.id, roles));
  audit({ subject: user.username, detail: { ...logged, changes: { ...logged.changes, ...roleChange } } });

  await keepAnAdmin(tx);
  if (before && fields.passwordHash) await replacePassword(tx, user, passwordHash, sessionIdOf(actor));
  if (disabled) {
    refuseOwnAccount(actor, user.id);
    // Otherwise enabling the account again would revive its old sign-ins.
    await tx.deleteFrom('sessions').where('userId', '=', user.id).execute();
  }
  return user;
}
