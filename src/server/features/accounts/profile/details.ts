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
import { DUTY_FACTS, dutyOf, needsSecondFactor } from '../duties';
import { secondFactorOf } from '../otp-codes';
import { rulesOf } from '../policy-rules';
import { allUsers, showUser } from '../users/queries';

/** What the console needs to know of whoever is signed in. */
export async function getUserInfo(
  { db, actor, zone }: View,
  { demo }: Pick<Settings, 'demo'>,
): Promise<OutputOf<typeof sessionApi.getUserInfo>> {
  const { name: username, roles, permissions } = actor;
  const id = userIdOf(actor);
  const rules = await rulesOf(db);
  const own = db.selectFrom('users').select('avatar').select(DUTY_FACTS).where('id', '=', id);
  const user = actor.kind === 'apiKey' ? undefined : found(await own.executeTakeFirst());
  return {
    id,
    username,
    avatar: user?.avatar ?? '',
    roles,
    permissions,
    timeZone: zone,
    demo,
    departmentIds: actor.scope === 'everything' ? null : [...actor.scope],
    clientId: actor.clientId,
    firmId: actor.firmId,
    duty: (user && dutyOf(user, rules, Date.now())) ?? null,
    hasWeakPassword: !!user?.passwordIsWeak,
    idleMinutes: rules.idleMinutes,
  };
}

export async function getProfile({ db, actor }: View): Promise<OutputOf<typeof api.getProfile>> {
  const userId = userIdOf(actor);
  const user = found(
    await allUsers(db)
      .select(needsSecondFactor.as('needsSecondFactor'))
      .where('users.id', '=', userId)
      .executeTakeFirst(),
  );
  const links = await db.selectFrom('linkedAccounts').selectAll().where('userId', '=', userId).orderBy('id').execute();
  const factor = await secondFactorOf(db, userId);
  return {
    ...showUser(user, actor.roles),
    needsSecondFactor: user.needsSecondFactor === 1,
    secondFactor: factor?.enrolledAtMs
      ? { enrolledAt: isoOf(factor.enrolledAtMs), recoveryCodesLeft: JSON.parse(factor.recoveryHashes).length }
      : null,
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
