import { roleNamesIn } from '../../../../contract/accounts/role-names';
import type * as api from '../../../../contract/accounts/users';
import { ADMIN_ROLE } from '../../../../contract/kernel/access';
import type { Given } from '../../../../contract/kernel/endpoint';
import type { Actor } from '../../../kernel/actor';
import { sessionIdOf } from '../../../kernel/actor';
import type { App } from '../../../kernel/app';
import type { Change } from '../../../kernel/change';
import type { Use } from '../../../kernel/records';
import { deleteRecord, editedRecord, findRecord, saveRecord } from '../../../kernel/records';
import { fieldRefusal, found, Refusal, referred } from '../../../kernel/refusal';
import { bit } from '../../../platform/db/columns';
import type { Db, Row } from '../../../platform/db/database';
import { endSessionsOf } from '../ended-sessions';
import { passwordFor, replacePassword } from '../new-password';
import { notifyUser } from '../notices/notify';
import { forgiveName } from '../password-guessing';
import type { StoredPassword } from '../passwords';
import { checkAccountsClient } from '../rights';
import { chosenRole } from '../roles/queries';
import { deleteAvatar } from './avatar';
import { heldRoles, roleNamesOf, userNamed } from './queries';

type UserEdit = Omit<Given<typeof api.editUser>, 'password'> & { password?: StoredPassword | undefined };

const USES: Use[] = [{ table: 'apiKeys', column: 'userId', what: { zh: 'API 密钥', en: 'API keys' } }];

/** Refuses a name that another account has, in any case. */
export async function refuseTakenUsername(tx: Db, username: string, id?: number): Promise<void> {
  const holder = await userNamed(tx, username);
  if (holder && holder.id !== id)
    throw fieldRefusal('username', 'nameTaken', { zh: '用户名已存在', en: 'This user name is taken' }, 409);
}

/** Refuses to be left with no enabled Admin. It runs after the writes, which the refusal rolls back. */
async function keepAnAdmin(tx: Db): Promise<void> {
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
    zh: '最后一个管理员不能被删除、停用或取消管理员角色',
    en: 'The last Admin cannot be deleted, disabled or demoted',
  });
}

function refuseOwnAccount(actor: Actor, userId: number): void {
  if ('userId' in actor && actor.userId === userId) {
    throw new Refusal(409, 'ownAccount', {
      zh: '不能停用或删除自己的账号',
      en: 'You cannot disable or delete your own account',
    });
  }
}

/** Replaces an account's roles. Returns the difference for the system log, or nothing if there is none. */
async function giveRoles(tx: Db, userId: number, names: string[]): Promise<object | undefined> {
  const from = (await roleNamesOf(tx, [userId]))(userId);
  const roleIds = new Set<number>();
  for (const name of names) roleIds.add((await chosenRole(tx, 'roles', name)).id);
  await tx.deleteFrom('userRoles').where('userId', '=', userId).execute();
  for (const roleId of roleIds) await tx.insertInto('userRoles').values({ userId, roleId }).execute();

  const to = (await roleNamesOf(tx, [userId]))(userId);
  if (JSON.stringify(from) === JSON.stringify(to)) return undefined;
  const text = { zh: `您的角色现为：${roleNamesIn('zh', to)}`, en: `Your roles are now: ${roleNamesIn('en', to)}` };
  if (to.length) await notifyUser(tx, userId, 'email', { text });
  return { roles: { from, to } };
}

/** Adds or changes an account. Its password comes already hashed: see `hashAndSaveUser`. */
export async function saveUser(change: Change, input: UserEdit): Promise<Row<'users'>> {
  const { tx, actor, audit } = change;
  const { id, version, roles, disabled, password, ...fields } = input;
  const before = await editedRecord({ id, version }, (userId) => findRecord(tx, 'users', userId));
  const passwordHash = password?.passwordHash ?? before?.passwordHash;
  if (!passwordHash)
    throw fieldRefusal('password', 'required', { zh: '请设置密码', en: 'Give the account a password' });
  await refuseTakenUsername(tx, fields.username, id);
  if (fields.departmentId) referred('departmentId', await findRecord(tx, 'departments', fields.departmentId));
  await checkAccountsClient(tx, fields.clientId ?? null, []);

  // The roles are in another table, but belong on the same line of the log.
  const logged: { changes?: object } = {};
  const user = await saveRecord(
    change.as({ audit: ({ detail }) => Object.assign(logged, detail) }),
    'users',
    { before, version },
    { ...fields, passwordHash, disabled: bit(disabled) },
  );
  const roleChange = roles && (await giveRoles(tx, user.id, roles));
  audit({ subject: user.username, detail: { ...logged, changes: { ...logged.changes, ...roleChange } } });

  await checkAccountsClient(tx, user.clientId, (await roleNamesOf(tx, [user.id]))(user.id));
  await keepAnAdmin(tx);
  const own = tx.updateTable('users').where('id', '=', user.id);
  if (password) await (before ? replacePassword(tx, user, password, sessionIdOf(actor)) : own.set(password).execute());
  if (before?.disabled && !user.disabled) await own.set({ enabledAtMs: change.atMs }).execute();
  if (disabled) {
    refuseOwnAccount(actor, user.id);
    // Otherwise enabling the account again would revive its old sign-ins.
    await endSessionsOf(tx, user.id, 'disabled');
  }
  return user;
}

/** Hashing is slow, so it is done before the transaction opens. */
export async function hashAndSaveUser(
  app: Pick<App, 'db' | 'change'>,
  actor: Actor,
  { password, ...input }: Given<typeof api.editUser>,
): Promise<Row<'users'>> {
  const stored = password ? await passwordFor(app.db, actor, input, password) : undefined;
  return app.change(actor, (change) => saveUser(change, { ...input, password: stored }));
}

export async function unlockUser({ tx, audit }: Change, id: number): Promise<void> {
  const { username } = found(await findRecord(tx, 'users', id));
  await forgiveName(tx, username);
  audit({ subject: username });
}

export async function deleteUsers(change: Change, ids: number[]): Promise<void> {
  for (const id of new Set(ids)) {
    const user = found(await findRecord(change.tx, 'users', id));
    await deleteRecord(change, 'users', { id, name: user.username, subject: user.username }, USES);
    await deleteAvatar(change.tx, user);
  }
  await keepAnAdmin(change.tx);
  for (const id of ids) refuseOwnAccount(change.actor, id);
}
