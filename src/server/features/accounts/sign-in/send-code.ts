import type { App } from '../../../kernel/app';
import { Refusal } from '../../../kernel/refusal';

export const CODE_LIFE_MINUTES = 5;
const SENDER_TIMEOUT_MS = 5000;

/** Hands a code to PHONE_CODE_WEBHOOK, and answers 502 if that fails. */
export async function deliverPhoneCode(
  { log }: App,
  url: string,
  message: { phone: string; code: string },
): Promise<void> {
  try {
    const reply = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ ...message, validMinutes: CODE_LIFE_MINUTES }),
      // The code goes to the address that was set, and to no other.
      redirect: 'manual',
      signal: AbortSignal.timeout(SENDER_TIMEOUT_MS),
    });
    await reply.body?.cancel();
    if (!reply.ok) throw new Error(`status ${reply.status}`);
  } catch (error) {
    log.warn({ reason: (error as Error).message }, 'PHONE_CODE_WEBHOOK failed');
    throw new Refusal(502, 'codeNotSent', {
      zh: '验证码发送失败，请稍后再试',
      en: 'The code could not be sent. Try again later',
    });
  }
}
