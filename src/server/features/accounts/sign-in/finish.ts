import type { Actor } from '../../../kernel/actor';
import type { Change } from '../../../kernel/change';
import { Refusal } from '../../../kernel/refusal';
import type { Row } from '../../../platform/db/database';
import { limitUnapproved } from '../password-guessing';
import { rightsOfUser } from '../rights';
import type { Device } from '../tokens';
import { openSession } from '../tokens';

/** Someone who has no token yet, and is signing in or registering. */
export interface Visitor extends Device {
  actor: Actor;
  /** Names the account in the system log, should the call be refused from here on. */
  actAs(name: string): void;
}

export function wrongCredentials(): Refusal {
  return new Refusal(401, 'wrongCredentials', { zh: '帐户或密码不正确', en: 'The account or password is not correct' });
}

/** The last step of signing in or registering: opens a session for someone who has proved who they are. */
export async function finishSignIn(change: Change, device: Device, user: Row<'users'>): Promise<{ token: string }> {
  const { tx, audit, atMs } = change;
  // The account may have been disabled, or its password reset, while the proof was being checked.
  const unchanged = await tx
    .updateTable('users')
    .set({ lastSignInAtMs: atMs })
    .where('id', '=', user.id)
    .where('passwordHash', '=', user.passwordHash)
    .where('disabled', '=', 0)
    .returning('id')
    .executeTakeFirst();
  if (!unchanged) throw wrongCredentials();
  const { roles } = await rightsOfUser(tx, { userId: user.id, departmentId: null });
  await limitUnapproved(tx, { userId: user.id, roles });
  audit({ departmentIds: [user.departmentId] });
  return { token: await openSession(change, { userId: user.id, roles }, device) };
}
