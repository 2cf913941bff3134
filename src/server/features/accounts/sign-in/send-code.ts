import type { App } from '../../../kernel/app';
import { Refusal } from '../../../kernel/refusal';
import { post } from '../../../platform/outbox/post';

export const CODE_LIFE_MINUTES = 5;
const SENDER_TIMEOUT_MS = 5000;

/** Hands a code to PHONE_CODE_WEBHOOK, or answers 502. The user is waiting, so it is neither queued nor retried. */
export async function deliverPhoneCode(
  { log }: App,
  url: string,
  message: { phone: string; code: string },
): Promise<void> {
  const body = JSON.stringify({ ...message, validMinutes: CODE_LIFE_MINUTES });
  const headers = { 'content-type': 'application/json' };
  const problem = await post({ url, headers, body }, { timeoutMs: SENDER_TIMEOUT_MS });
  if (!problem) return;
  log.warn({ reason: problem.en }, 'PHONE_CODE_WEBHOOK failed');
  throw new Refusal(502, 'codeNotSent', {
    zh: '验证码发送失败，请稍后再试',
    en: 'The code could not be sent. Try again later',
  });
}
