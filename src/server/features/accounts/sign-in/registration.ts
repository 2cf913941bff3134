import { randomInt } from 'node:crypto';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../../calendar/business-time';
import type * as api from '../../../../contract/accounts/sign-in';
import { ADMIN_ROLE } from '../../../../contract/kernel/access';
import type { Given, OutputOf } from '../../../../contract/kernel/endpoint';
import type { App } from '../../../kernel/app';
import { countAttempt, networkOf, refuseIfThrottled, uncountAttempt } from '../../../kernel/attempts';
import type { Change } from '../../../kernel/change';
import { codeNotSent, fieldRefusal, Refusal } from '../../../kernel/refusal';
import type { Db, Row } from '../../../platform/db/database';
import type { Settings } from '../../../platform/settings';
import { CODE_LIFE_MINUTES, textCode } from '../../../platform/sms';
import { notifyAll } from '../notices/notify';
import type { StoredPassword } from '../passwords';
import { storedPassword } from '../passwords';
import { checkNewPassword, rulesOf } from '../policy-rules';
import { refuseTakenUsername } from '../users/edit';
import { userStatus } from '../users/queries';
import type { Visitor } from './finish';
import { finishSignIn } from './finish';

const RESEND_AFTER_MS = MINUTE_MS;
const MAX_AWAITING = 200;

export function needsPhoneCode({ phoneCodeWebhook, demo }: Settings): boolean {
  return demo || phoneCodeWebhook !== undefined;
}

function demandOpen({ registration }: Settings): void {
  if (!registration) {
    throw new Refusal(403, 'registrationClosed', {
      zh: '注册已关闭，请联系管理员',
      en: 'Registration is closed. Ask an administrator',
    });
  }
}

async function spendCode({ tx, atMs }: Change, phone: string, code: string): Promise<void> {
  const spent = await tx
    .deleteFrom('phoneCodes')
    .where('phone', '=', phone)
    .where('code', '=', code)
    .where('expiresAtMs', '>', atMs)
    .returning('phone')
    .executeTakeFirst();
  if (!spent)
    throw fieldRefusal('phoneCode', 'wrongCode', {
      zh: '验证码不正确或已过期',
      en: 'The code is wrong, or has expired',
    });
}

/** Refuses a phone that has an account, and any newcomer while too many await approval. */
async function checkNewcomer(tx: Db, phone: string): Promise<void> {
  if (await tx.selectFrom('users').select('id').where('phone', '=', phone).executeTakeFirst()) {
    throw fieldRefusal(
      'phone',
      'phoneTaken',
      { zh: '此手机号已注册', en: 'This phone number is already registered' },
      409,
    );
  }
  const awaiting = await tx.selectFrom('users').select('id').where(userStatus, '=', 'pending').execute();
  if (awaiting.length < MAX_AWAITING) return;
  throw new Refusal(429, 'tooManyAwaitingApproval', {
    zh: '等待审核的账号过多，请联系管理员',
    en: 'Too many accounts await approval. Ask an administrator',
  });
}

/** Stores a new code for a phone and sends it. The demo sends nothing, and returns the code instead. */
export async function sendPhoneCode(app: App, ip: string, phone: string): Promise<OutputOf<typeof api.sendPhoneCode>> {
  const { settings, commit } = app;
  demandOpen(settings);
  if (!needsPhoneCode(settings))
    throw new Refusal(409, 'codeNotNeeded', { zh: '注册无需验证码', en: 'Registering needs no code' });
  const fresh = {
    code: String(randomInt(100_000, 1_000_000)),
    expiresAtMs: Date.now() + CODE_LIFE_MINUTES * MINUTE_MS,
  };
  const limits = [
    { key: `code-again:${phone}`, most: 1, periodMs: RESEND_AFTER_MS },
    { key: `code-to:${phone}`, most: 10, periodMs: DAY_MS },
    { key: `code-from:${networkOf(ip)}`, most: 20, periodMs: HOUR_MS },
    // Each message costs money.
    { key: 'code', most: 1000, periodMs: DAY_MS },
  ];
  // Failed sends count only here, so that nobody can keep the server calling a sender that is down.
  const everyTry = { key: `code-tries:${networkOf(ip)}`, most: 100, periodMs: HOUR_MS };
  await commit(async (tx) => {
    refuseIfThrottled(await countAttempt(tx, [...limits, everyTry]));
    const insert = tx.insertInto('phoneCodes').values({ phone, ...fresh });
    await insert.onConflict((on) => on.column('phone').doUpdateSet(fresh)).execute();
  });
  if (!settings.demo && !(await textCode(app.log, settings, 'webhook', { phone, code: fresh.code }))) {
    await commit((tx) => uncountAttempt(tx, limits));
    throw codeNotSent();
  }
  return { resendAfterS: RESEND_AFTER_MS / 1000, code: settings.demo ? fresh.code : undefined };
}

async function addNewcomer(
  change: Change,
  values: StoredPassword & { username: string; phone: string },
): Promise<Row<'users'>> {
  const { tx, atMs } = change;
  const { username, phone } = values;
  await refuseTakenUsername(tx, username);
  await checkNewcomer(tx, phone);
  const insert = tx.insertInto('users').values({ ...values, createdAtMs: atMs });
  const user = await insert.returningAll().executeTakeFirstOrThrow();
  const text = { zh: `${username} 已注册，等待审核`, en: `${username} has registered, and awaits approval` };
  await notifyAll(
    tx,
    { access: ADMIN_ROLE, departmentId: null },
    { text, link: '/setting/userManagement?status=pending' },
  );
  change.hint('userManagement');
  return user;
}

/** Makes an account with no role, tells the Admins that it awaits approval, and signs it in. */
export async function register(
  app: App,
  visitor: Visitor,
  { username, password, phone, phoneCode }: Given<typeof api.register>,
): Promise<{ token: string }> {
  const { settings, commit } = app;
  demandOpen(settings);
  if (needsPhoneCode(settings) && !phoneCode) {
    throw fieldRefusal('phoneCode', 'required', {
      zh: '请输入手机验证码',
      en: 'Please input the mobile phone verification code',
    });
  }
  await checkNewPassword(await rulesOf(app.db), password, username);
  // The attempt is counted in its own transaction, so that the refusal of a wrong code does not roll it back.
  const limits = [
    { key: `register-as:${phone}`, most: 5, periodMs: HOUR_MS },
    { key: `register-from:${networkOf(visitor.ip)}`, most: 20, periodMs: HOUR_MS },
  ];
  refuseIfThrottled(await commit((tx) => countAttempt(tx, limits)));
  const stored = await storedPassword(password, username);
  visitor.actAs(username);
  return app.change({ ...visitor.actor, name: username }, async (change) => {
    if (needsPhoneCode(settings)) await spendCode(change, phone, phoneCode ?? '');
    return finishSignIn(change, visitor, await addNewcomer(change, { username, phone, ...stored }));
  });
}
