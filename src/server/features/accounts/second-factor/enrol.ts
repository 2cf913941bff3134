import type * as api from '../../../../contract/accounts/second-factor';
import type { OutputOf } from '../../../../contract/kernel/endpoint';
import type { Text } from '../../../../contract/kernel/text';
import type { Actor } from '../../../kernel/actor';
import { sessionIdOf, userIdOf } from '../../../kernel/actor';
import type { App } from '../../../kernel/app';
import type { Change } from '../../../kernel/change';
import { findRecord } from '../../../kernel/records';
import { fieldRefusal, found, Refusal, required } from '../../../kernel/refusal';
import type { Db } from '../../../platform/db/database';
import { needsSecondFactor } from '../duties';
import { endSessionsOf } from '../ended-sessions';
import { notifyUser } from '../notices/notify';
import { newRecoveryCodes, newSecret, secondFactorOf, stepOf, wrongOtp } from '../otp-codes';
import { forgiveName, limitUnapproved, tryCredentials } from '../password-guessing';

type Proof = { password: string; otp?: string | undefined };
type RecoveryCodes = OutputOf<typeof api.confirmTotp>;

/** An open console is not enough to change how an account signs in: its holder proves themselves again. */
async function proveAgain(app: App, actor: Actor, { password, otp }: Proof): Promise<void> {
  const user = found(await findRecord(app.db, 'users', userIdOf(actor)));
  const guess = { username: user.username, ip: actor.origin?.ip ?? '', user, password, second: { otp } };
  const verdict = await tryCredentials(app, guess);
  if (verdict === 'wrongPassword')
    throw fieldRefusal('password', 'wrongPassword', { zh: '密码不正确', en: 'The password is not correct' });
  if (verdict === 'incomplete') throw required('otp');
  if (verdict === 'wrongOtp') throw wrongOtp(400);
}

async function checkEnrolled(db: Db, userId: number): Promise<void> {
  if (!(await secondFactorOf(db, userId))?.secret)
    throw new Refusal(409, 'secondFactorOff', {
      zh: '此账号未启用两步验证',
      en: 'This account has no two-step verification',
    });
}

function tell(tx: Db, userId: number, text: Text): Promise<void> {
  return notifyUser(tx, userId, 'email', { text, link: '/setting/personalCenter' });
}

/** A present secret goes on working until the new one is confirmed. */
export async function startTotp(app: App, actor: Actor, proof: Proof): Promise<OutputOf<typeof api.startTotp>> {
  await proveAgain(app, actor, proof);
  const [userId, offer] = [userIdOf(actor), newSecret(actor.name)];
  await app.change(actor, async ({ tx }) => {
    await limitUnapproved(tx, { userId, roles: actor.roles });
    await tx
      .insertInto('secondFactors')
      .values({ userId, offeredSecret: offer.secret })
      .onConflict((conflict) => conflict.column('userId').doUpdateSet({ offeredSecret: offer.secret }))
      .execute();
  });
  return offer;
}

export async function confirmTotp({ tx, actor, atMs }: Change, otp: string): Promise<RecoveryCodes> {
  const userId = userIdOf(actor);
  const secret = (await secondFactorOf(tx, userId))?.offeredSecret;
  if (!secret)
    throw new Refusal(409, 'secondFactorOff', {
      zh: '没有等待确认的验证器，请重新开始',
      en: 'No authenticator awaits confirming. Start again',
    });
  const lastStep = stepOf(secret, otp);
  if (lastStep === undefined) throw wrongOtp(400);
  const { recoveryCodes, recoveryHashes } = newRecoveryCodes();
  await tx
    .updateTable('secondFactors')
    .set({ secret, offeredSecret: null, lastStep, recoveryHashes, enrolledAtMs: atMs })
    .where('userId', '=', userId)
    .execute();
  await endSessionsOf(tx, userId, 'secondFactorChanged', sessionIdOf(actor));
  await tell(tx, userId, {
    zh: '已绑定验证器，其他设备已退出登录',
    en: 'An authenticator was enrolled, and other devices were signed out',
  });
  return { recoveryCodes };
}

export async function renewRecoveryCodes(app: App, actor: Actor, proof: Proof): Promise<RecoveryCodes> {
  const userId = userIdOf(actor);
  await checkEnrolled(app.db, userId);
  await proveAgain(app, actor, proof);
  const { recoveryCodes, recoveryHashes } = newRecoveryCodes();
  await app.change(actor, ({ tx }) =>
    tx.updateTable('secondFactors').set({ recoveryHashes }).where('userId', '=', userId).execute(),
  );
  return { recoveryCodes };
}

export async function stopTotp(app: App, actor: Actor, proof: Proof): Promise<void> {
  const userId = userIdOf(actor);
  await checkEnrolled(app.db, userId);
  if (
    await app.db
      .selectFrom('users')
      .select('id')
      .where('id', '=', userId)
      .where(needsSecondFactor, '=', 1)
      .executeTakeFirst()
  ) {
    throw new Refusal(409, 'secondFactorRequired', {
      zh: '你的角色必须使用两步验证，不能关闭',
      en: 'Your role requires two-step verification, so it cannot be turned off',
    });
  }
  await proveAgain(app, actor, proof);
  await app.change(actor, async ({ tx }) => {
    await tx.deleteFrom('secondFactors').where('userId', '=', userId).execute();
    await tell(tx, userId, { zh: '两步验证已关闭', en: 'Two-step verification was turned off' });
  });
}

/** For someone who has lost their phone and their recovery codes. Returns whether they had a second factor. */
export async function removeSecondFactor(tx: Db, user: { id: number; username: string }): Promise<boolean> {
  const removed = await tx
    .deleteFrom('secondFactors')
    .where('userId', '=', user.id)
    .returning('secret')
    .executeTakeFirst();
  if (!removed?.secret) return false;
  await endSessionsOf(tx, user.id, 'secondFactorChanged');
  await forgiveName(tx, user.username);
  await tell(tx, user.id, {
    zh: '管理员已重置你的两步验证，请重新绑定',
    en: 'An administrator reset your two-step verification. Enrol again',
  });
  return true;
}

export async function resetSecondFactor({ tx, actor, audit }: Change, id: number): Promise<void> {
  const user = found(await findRecord(tx, 'users', id));
  // Otherwise an open console would be enough to take an Admin's own off.
  if (id === userIdOf(actor))
    throw new Refusal(409, 'ownAccount', {
      zh: '自己的两步验证请在个人中心更改',
      en: 'Change your own in the personal centre',
    });
  await checkEnrolled(tx, id);
  await removeSecondFactor(tx, user);
  audit({ subject: user.username });
}
