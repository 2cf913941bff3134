import type * as api from '../../../../contract/accounts/profile';
import type * as sessionApi from '../../../../contract/accounts/session';
import type { Given, OutputOf } from '../../../../contract/kernel/endpoint';
import { userIdOf } from '../../../kernel/actor';
import type { Change } from '../../../kernel/change';
import { isoOf } from '../../../kernel/lists';
import { findRecord, saveRecord } from '../../../kernel/records';
import { found } from '../../../kernel/refusal';
import type { View } from '../../../kernel/view';
import type { Settings } from '../../../platform/settings';
import { allUsers, showUser } from '../users/queries';

/** What the console needs to know of whoever is signed in. */
export async function getUserInfo(
  { db, actor, zone }: View,
  { demo }: Pick<Settings, 'demo'>,
): Promise<OutputOf<typeof sessionApi.getUserInfo>> {
  const { name: username, roles, permissions } = actor;
  const id = userIdOf(actor);
  const avatar = actor.kind === 'apiKey' ? null : found(await findRecord(db, 'users', id)).avatar;
  return { id, username, avatar: avatar ?? '', roles, permissions, timeZone: zone, demo };
}

export async function getProfile({ db, actor }: View): Promise<OutputOf<typeof api.getProfile>> {
  const userId = userIdOf(actor);
  const user = found(await allUsers(db).where('users.id', '=', userId).executeTakeFirst());
  const links = await db.selectFrom('linkedAccounts').selectAll().where('userId', '=', userId).orderBy('id').execute();
  return {
    ...showUser(user, actor.roles),
    links: links.map((link) => ({ ...link, linkedAt: isoOf(link.createdAtMs) })),
  };
}

export async function saveProfile(
  change: Change,
  { version, ...contact }: Given<typeof api.editProfile>,
): Promise<void> {
  const before = found(await findRecord(change.tx, 'users', userIdOf(change.actor)));
  const { username, passwordHash } = before;
  await saveRecord(change, 'users', { before, version, subject: username }, { ...contact, username, passwordHash });
}
