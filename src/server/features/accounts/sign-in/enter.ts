import type { FastifyRequest } from 'fastify';
import { addressOf } from '../../../http/authenticate';
import type { Change } from '../../../kernel/change';
import { Refusal } from '../../../kernel/refusal';
import type { Row } from '../../../platform/db/database';
import { rightsOfUser } from '../rights';
import { limitUnapproved } from './guessing';
import { openSession } from './tokens';

export function wrongCredentials(): Refusal {
  return new Refusal(401, 'wrongCredentials', { zh: '帐户或密码不正确', en: 'The account or password is not correct' });
}

/** The end of every way in: opens a session for someone who has proved who they are. */
export async function enter(
  { tx, audit }: Change,
  request: FastifyRequest,
  user: Row<'users'>,
): Promise<{ token: string }> {
  // The account may have been disabled, or its password reset, while the proof was being checked.
  const unchanged = await tx
    .updateTable('users')
    .set({ lastSignInAtMs: Date.now() })
    .where('id', '=', user.id)
    .where('passwordHash', '=', user.passwordHash)
    .where('disabled', '=', 0)
    .returning('id')
    .executeTakeFirst();
  if (!unchanged) throw wrongCredentials();
  const { roles } = await rightsOfUser(tx, { userId: user.id, departmentId: null });
  await limitUnapproved(tx, { userId: user.id, roles });
  audit({ departmentIds: [user.departmentId] });
  const device = { ip: addressOf(request), userAgent: request.headers['user-agent'] ?? '' };
  return { token: await openSession(tx, { userId: user.id, roles }, device) };
}
