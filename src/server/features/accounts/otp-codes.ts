import { randomInt } from 'node:crypto';
import { Secret, TOTP } from 'otpauth';
import { writeLog } from '../../kernel/audit';
import { fieldRefusal, type Refusal } from '../../kernel/refusal';
import type { Db, Row } from '../../platform/db/database';
import { notifyUser } from './notices/notify';
import { hashOf } from './tokens';

const RECOVERY_CODES = 10;
/** Without the characters that are mistaken for each other on paper. */
const ALPHABET = 'ABCDEFGHJKMNPQRSTUVWXYZ23456789';

const plain = (typed: string): string => typed.normalize('NFKC').replace(/[\s-]/g, '').toUpperCase();

export function newSecret(username: string): { secret: string; uri: string } {
  const totp = new TOTP({ issuer: 'Homepile', label: username, secret: new Secret() });
  return { secret: totp.secret.base32, uri: totp.toString() };
}

/** The time step of a code, if it is that of now, or of the half minute before or after. */
export function stepOf(secret: string, otp: string): number | undefined {
  const [totp, timestamp] = [new TOTP({ secret }), Date.now()];
  const delta = totp.validate({ token: plain(otp), timestamp, window: 1 });
  return delta === null ? undefined : totp.counter({ timestamp }) + delta;
}

/** The codes to show once, and what to store of them. */
export function newRecoveryCodes(): { recoveryCodes: string[]; recoveryHashes: string } {
  const group = (): string => Array.from({ length: 4 }, () => ALPHABET.charAt(randomInt(ALPHABET.length))).join('');
  const recoveryCodes = Array.from({ length: RECOVERY_CODES }, () => `${group()}-${group()}-${group()}`);
  return { recoveryCodes, recoveryHashes: JSON.stringify(recoveryCodes.map((code) => hashOf(plain(code)))) };
}

export function secondFactorOf(db: Db, userId: number): Promise<Row<'secondFactors'> | undefined> {
  return db.selectFrom('secondFactors').selectAll().where('userId', '=', userId).executeTakeFirst();
}

/** Checks a code from the authenticator or a recovery code, and uses it up. */
export async function judgeOtp(
  tx: Db,
  { id: userId, username }: Pick<Row<'users'>, 'id' | 'username'>,
  otp: string | undefined,
  ip: string,
): Promise<'right' | 'incomplete' | 'wrongOtp'> {
  const factor = await secondFactorOf(tx, userId);
  if (!factor?.secret) return 'right';
  if (!otp) return 'incomplete';
  const own = tx.updateTable('secondFactors').where('userId', '=', userId);
  const step = stepOf(factor.secret, otp);
  if (step !== undefined && step > factor.lastStep) {
    await own.set({ lastStep: step }).execute();
    return 'right';
  }
  const hashes: string[] = JSON.parse(factor.recoveryHashes);
  const left = hashes.filter((hash) => hash !== hashOf(plain(otp)));
  if (left.length === hashes.length) return 'wrongOtp';
  await own.set({ recoveryHashes: JSON.stringify(left) }).execute();
  await writeLog(tx, { account: username, ip, action: '/User/useRecoveryCode', status: 200 }, {});
  const text = {
    zh: `已使用一个恢复码，还剩 ${left.length} 个。如果不是你本人，请立即修改密码`,
    en: `A recovery code was used, which leaves ${left.length}. If that was not you, change your password now`,
  };
  await notifyUser(tx, userId, 'email', { text, link: '/setting/personalCenter' });
  return 'right';
}

export function wrongOtp(status: number): Refusal {
  const text = {
    zh: '验证码不正确或已用过。请等下一个验证码，并确认手机时间准确',
    en: "The code is wrong, or was used already. Wait for the next one, and check the phone's clock",
  };
  return fieldRefusal('otp', 'wrongOtp', text, status);
}
