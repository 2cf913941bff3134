import { randomInt } from 'node:crypto';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../../calendar/business-time';
import { register, sendPhoneCode } from '../../../../contract/accounts/sign-in';
import { ADMIN_ROLE } from '../../../../contract/kernel/access';
import { addressOf } from '../../../http/authenticate';
import type { Route } from '../../../http/route';
import { handlerRoute } from '../../../http/route';
import { attempt, networkOf, refuseToWait } from '../../../kernel/attempts';
import { fieldRefusal, Refusal } from '../../../kernel/refusal';
import type { Db } from '../../../platform/db/database';
import type { Settings } from '../../../platform/settings';
import { notifyAll } from '../notices/notify';
import { hashPassword } from '../passwords';
import { claimUsername, userStatus } from '../users/queries';
import { enter } from './enter';
import { CODE_LIFE_MINUTES, deliverPhoneCode } from './send-code';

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

async function spendCode(tx: Db, phone: string, code: string): Promise<void> {
  const spent = await tx
    .deleteFrom('phoneCodes')
    .where('phone', '=', phone)
    .where('code', '=', code)
    .where('expiresAtMs', '>', Date.now())
    .returning('phone')
    .executeTakeFirst();
  if (!spent)
    throw fieldRefusal('phoneCode', 'wrongCode', {
      zh: '验证码不正确或已过期',
      en: 'The code is wrong, or has expired',
    });
}

async function checkRoom(tx: Db, phone: string): Promise<void> {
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

export const registrationRoutes: Route[] = [
  handlerRoute(
    sendPhoneCode,
    async (app, { input: { phone }, request }) => {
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
        { key: `code-from:${networkOf(addressOf(request))}`, most: 20, periodMs: HOUR_MS },
        // Each message costs money.
        { key: 'code', most: 1000, periodMs: DAY_MS },
      ];
      await commit(async (tx) => {
        refuseToWait(await attempt(tx, limits));
        const insert = tx.insertInto('phoneCodes').values({ phone, ...fresh });
        await insert.onConflict((on) => on.column('phone').doUpdateSet(fresh)).execute();
      });
      const sender = settings.demo ? undefined : settings.phoneCodeWebhook;
      if (sender) await deliverPhoneCode(app, sender, { phone, code: fresh.code });
      return { resendAfterS: RESEND_AFTER_MS / 1000, code: settings.demo ? fresh.code : undefined };
    },
    { message: { zh: '验证码已发送', en: 'The code was sent' } },
  ),

  handlerRoute(
    register,
    async ({ settings, commit }, { input: { username, password, phone, phoneCode }, request, actAs, change }) => {
      demandOpen(settings);
      if (needsPhoneCode(settings) && !phoneCode) {
        throw fieldRefusal('phoneCode', 'required', {
          zh: '请输入手机验证码',
          en: 'Please input the mobile phone verification code',
        });
      }
      // Counted apart from the change, so that a wrong code counts too.
      const limits = [
        { key: `register-as:${phone}`, most: 5, periodMs: HOUR_MS },
        { key: `register-from:${networkOf(addressOf(request))}`, most: 20, periodMs: HOUR_MS },
      ];
      refuseToWait(await commit((tx) => attempt(tx, limits)));
      const passwordHash = await hashPassword(password);
      actAs(username);
      return change(async (edit) => {
        const { tx } = edit;
        if (needsPhoneCode(settings)) await spendCode(tx, phone, phoneCode ?? '');
        await claimUsername(tx, username);
        await checkRoom(tx, phone);
        const insert = tx.insertInto('users').values({ username, passwordHash, phone, createdAtMs: Date.now() });
        const user = await insert.returningAll().executeTakeFirstOrThrow();
        const text = { zh: `${username} 已注册，等待审核`, en: `${username} has registered, and awaits approval` };
        await notifyAll(
          tx,
          { access: ADMIN_ROLE, departmentId: null },
          { text, link: '/setting/userManagement?status=pending' },
        );
        return enter(edit, request, user);
      });
    },
    { message: { zh: '注册成功', en: 'Registered' }, touches: ['notice', 'userManagement'] },
  ),
];
