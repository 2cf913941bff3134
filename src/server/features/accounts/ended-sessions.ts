import type { Expression, SqlBool } from 'kysely';
import { sql } from 'kysely';
import type { Text } from '../../../contract/kernel/text';
import { Refusal } from '../../kernel/refusal';
import type { Db } from '../../platform/db/database';
import type { SessionEnd } from './tables';

const WHY: Record<SessionEnd, Text> = {
  passwordChanged: { zh: '密码已修改，请用新密码登录', en: 'The password was changed. Sign in with the new one' },
  secondFactorChanged: { zh: '两步验证已变更，请重新登录', en: 'Two-step verification was changed. Sign in again' },
  disabled: { zh: '此账号已停用，请联系管理员', en: 'This account was disabled. Ask an administrator' },
  signedOutElsewhere: { zh: '已在另一台设备上退出此登录', en: 'This sign-in was ended from another device' },
  idle: { zh: '长时间未操作，已自动退出，请重新登录', en: 'You were signed out after being idle. Sign in again' },
};

export function sessionEnded(why: SessionEnd): Refusal {
  return new Refusal(401, 'tokenInvalid', WHY[why], { endedBy: why });
}

/** Ends the sign-ins that `which` picks by the columns of `sessions`, and returns how many there were. */
export async function endSessions(tx: Db, which: Expression<SqlBool>, why: SessionEnd): Promise<number> {
  const sessionIds = tx.selectFrom('sessions').select('id').where(which);
  const tokens = tx.selectFrom('tokens').select(['hash', sql.lit(why).as('why'), sql.lit(Date.now()).as('atMs')]);
  await tx
    .insertInto('endedTokens')
    .columns(['hash', 'why', 'atMs'])
    .expression(tokens.where('sessionId', 'in', sessionIds))
    .execute();
  return (await tx.deleteFrom('sessions').where(which).returning('id').execute()).length;
}

export function endSessionsOf(tx: Db, userId: number, why: SessionEnd, keptSessionId = 0): Promise<number> {
  return endSessions(tx, sql`"userId" = ${userId} and id != ${keptSessionId}`, why);
}

/** Says why a token no longer works, if its sign-in was ended from outside. */
export async function refuseIfEnded(db: Db, hash: string): Promise<void> {
  const ended = await db.selectFrom('endedTokens').select('why').where('hash', '=', hash).executeTakeFirst();
  if (ended) throw sessionEnded(ended.why);
}
