import { randomInt } from 'node:crypto';
import { setTimeout as rest } from 'node:timers/promises';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../calendar/business-time';
import type { Given, OutputOf } from '../../../contract/kernel/endpoint';
import type * as api from '../../../contract/owner-app/sign-in';
import type { App, Core } from '../../kernel/app';
import type { Limit } from '../../kernel/attempts';
import { countAttempt, networkOf, refuseIfThrottled, uncountAttempt, waitMsOf } from '../../kernel/attempts';
import { codeNotSent, fieldRefusal, Refusal } from '../../kernel/refusal';
import { upsertRows } from '../../platform/db/bulk-writes';
import { countOf } from '../../platform/db/conditions';
import type { Db } from '../../platform/db/database';
import { NO_PILES } from '../../platform/db/group-commit';
import type { SmsRoute } from '../../platform/sms';
import { CODE_LIFE_MINUTES, smsRouteOf, textCode } from '../../platform/sms';
import { hashOf } from '../accounts/tokens';
import { pileThatAdmits } from './doorways';
import { demandAppOn } from './rules';

const MAX_TRIES = 5;
/** Each text costs money. */
const ALL_TEXTS: Limit = { key: 'owner-codes', most: 20_000, periodMs: DAY_MS };

const codeHash = (phone: string, code: string): string => hashOf(`${phone} ${code}`);

function limitsOn(phone: string, ip: string): Limit[] {
  // Hashed, so that no stranger's number is kept.
  const who = hashOf(phone).slice(0, 32);
  return [
    { key: `owner-code-minute:${who}`, most: 1, periodMs: MINUTE_MS },
    { key: `owner-code-hour:${who}`, most: 5, periodMs: HOUR_MS },
    { key: `owner-code-day:${who}`, most: 10, periodMs: DAY_MS },
    { key: `owner-code-from:${networkOf(ip)}`, most: 60, periodMs: HOUR_MS },
  ];
}

/** The customers with this phone, those with the most piles first. */
export function holdersOfPhone(db: Db, phone: string) {
  return db
    .selectFrom('owners')
    .select(['id', 'name', countOf('piles', 'ownerId', 'owners.id').as('pileCount')])
    .where('phone', '=', phone)
    .where('erasedAtMs', 'is', null)
    .orderBy('pileCount', 'desc')
    .orderBy('id')
    .limit(20)
    .execute();
}

type SendCode = (app: App, ip: string, input: Given<typeof api.sendCode>) => Promise<OutputOf<typeof api.sendCode>>;

/** A number that gets no text is answered as the latest real one was, and as slowly, so that the two look alike. */
export function codeSender(): SendCode {
  let latest = { wasSent: true, tookMs: 200 };

  async function deliver(
    { log, settings }: App,
    by: SmsRoute,
    message: { phone: string; code: string } | undefined,
  ): Promise<boolean> {
    if (!message) return rest(latest.tookMs, latest.wasSent);
    const startMs = Date.now();
    latest = { wasSent: await textCode(log, settings, by, message), tookMs: Date.now() - startMs };
    return latest.wasSent;
  }

  return async (app, ip, { phone, pass }) => {
    const { db, commit, settings } = app;
    await demandAppOn(db);
    const by = settings.demo ? 'screen' : smsRouteOf(settings);
    if (!by)
      throw new Refusal(409, 'noSms', {
        zh: '暂不支持短信登录，请向客服索取登录链接',
        en: 'No codes can be texted. Ask customer service for a sign-in link',
      });
    const isExpected = (await holdersOfPhone(db, phone)).length > 0 || !!(await pileThatAdmits(db, phone, pass));
    const code = String(randomInt(100_000, 1_000_000));
    const limits = [...limitsOn(phone, ip), ...(isExpected ? [ALL_TEXTS] : [])];
    const waitMs = await commit(async (tx) => {
      const spentMs = (await waitMsOf(tx, [ALL_TEXTS])) || (await countAttempt(tx, limits));
      const fresh = {
        phone,
        hash: codeHash(phone, code),
        tries: 0,
        expiresAtMs: Date.now() + CODE_LIFE_MINUTES * MINUTE_MS,
      };
      if (!spentMs && isExpected) await upsertRows(tx, 'ownerCodes', ['phone'], [fresh]);
      return spentMs;
    }, NO_PILES);
    refuseIfThrottled(waitMs);
    if (by === 'screen') return { resendAfterS: 60, code: isExpected ? code : undefined };
    if (await deliver(app, by, isExpected ? { phone, code } : undefined)) return { resendAfterS: 60 };
    // The address keeps its count, since a text that timed out may still have gone.
    await commit((tx) => uncountAttempt(tx, limits.slice(0, 1)), NO_PILES);
    throw codeNotSent();
  };
}

function wrongCode(): Refusal {
  return fieldRefusal('code', 'wrongCode', { zh: '验证码不正确或已过期', en: 'The code is wrong, or has expired' });
}

/** In a transaction of its own, so that a wrong try stays counted. */
export async function checkCode({ commit }: Core, phone: string, code: string): Promise<void> {
  const isRight = await commit(async (tx) => {
    const live = tx
      .selectFrom('ownerCodes')
      .selectAll()
      .where('phone', '=', phone)
      .where('expiresAtMs', '>', Date.now());
    const sent = await live.where('tries', '<', MAX_TRIES).executeTakeFirst();
    if (!sent || sent.hash === codeHash(phone, code)) return !!sent;
    await tx
      .updateTable('ownerCodes')
      .set({ tries: sent.tries + 1 })
      .where('phone', '=', phone)
      .execute();
    return false;
  }, NO_PILES);
  if (!isRight) throw wrongCode();
}

export async function spendOwnerCode(tx: Db, phone: string, code: string): Promise<void> {
  const sent = tx.deleteFrom('ownerCodes').where('phone', '=', phone).where('hash', '=', codeHash(phone, code));
  if (!(await sent.returning('phone').executeTakeFirst())) throw wrongCode();
}
