import type { Actor } from '../../../kernel/actor';
import type { Change } from '../../../kernel/change';
import { Refusal } from '../../../kernel/refusal';
import type { Row } from '../../../platform/db/database';
import { wrongOtp } from '../otp-codes';
import type { GuessVerdict } from '../password-guessing';
import { limitUnapproved } from '../password-guessing';
import { checkAddress, rulesOf } from '../policy-rules';
import { rightsOfUser } from '../rights';
import type { Device } from '../tokens';
import { openSession } from '../tokens';

/** Someone who has no token yet, and is signing in or registering. */
export interface Visitor extends Device {
  actor: Actor;
  /** Names the account in the system log, should the call be refused from here on. */
  actAs(name: string): void;
}

function wrongCredentials(): Refusal {
  return new Refusal(401, 'wrongCredentials', { zh: '帐户或密码不正确', en: 'The account or password is not correct' });
}

/** Refuses all but a full proof. `ticket` is for a caller who cannot repeat the first step. */
export function checkVerdict(verdict: GuessVerdict, ticket?: string): void {
  if (verdict === 'wrongPassword') throw wrongCredentials();
  if (verdict === 'wrongOtp') throw wrongOtp(401);
  if (verdict === 'right') return;
  const text = {
    zh: '请输入验证器上的 6 位验证码，或一个恢复码',
    en: 'Enter the 6-digit code from your authenticator, or a recovery code',
  };
  throw new Refusal(401, 'otpRequired', text, { ticket });
}

/** The last step of signing in or registering: opens a session for someone who has proved who they are. */
export async function finishSignIn(change: Change, device: Device, user: Row<'users'>): Promise<{ token: string }> {
  const { tx, audit, atMs } = change;
  // The account may have been disabled, or its password reset, while the proof was being checked.
  const unchanged = await tx
    .updateTable('users')
    .set({ lastSignInAtMs: atMs, passwordIsWeak: user.passwordIsWeak })
    .where('id', '=', user.id)
    .where('passwordHash', '=', user.passwordHash)
    .where('disabled', '=', 0)
    .returning('id')
    .executeTakeFirst();
  if (!unchanged) throw wrongCredentials();
  const rights = await rightsOfUser(tx, { ...user, userId: user.id });
  const { roles } = rights;
  checkAddress(await rulesOf(tx), rights, device.ip);
  await limitUnapproved(tx, { userId: user.id, roles });
  audit({ departmentIds: [user.departmentId] });
  return { token: await openSession(change, { userId: user.id, roles }, device) };
}
