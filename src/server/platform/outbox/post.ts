import type { Text } from '../../../contract/kernel/text';
import type { Posting } from '../../features/webhooks/formats';
import type { Row } from '../db/database';

const TIMEOUT_MS = 10_000;
const MAX_REPLY_BYTES = 16_384;
/** Parts of an address that are this long may be a token. */
const TOKEN_LENGTH = 8;

type Webhook = Row<'webhooks'>;

/** Resolves to why the receiver did not take it, in words that hold no secret, or to undefined when it did. */
export async function post(webhook: Webhook, posting: Posting, stopping: AbortSignal): Promise<Text | undefined> {
  const attempt = new AbortController();
  const giveUp = (): void => attempt.abort();
  const timer = setTimeout(giveUp, TIMEOUT_MS);
  stopping.addEventListener('abort', giveUp);
  try {
    const response = await fetch(posting.url, {
      method: 'POST',
      headers: { 'content-type': 'application/json; charset=utf-8', 'user-agent': 'Homepile', ...posting.headers },
      body: posting.body,
      redirect: 'manual',
      signal: attempt.signal,
    });
    return await problemWith(webhook, response);
  } catch (error) {
    if (attempt.signal.aborted) return { zh: '对方未及时应答', en: 'The receiver did not answer in time' };
    // The error's own message may quote the address.
    const code = (error as { cause?: { code?: unknown } }).cause?.code;
    const why = typeof code === 'string' ? ` (${code})` : '';
    return { zh: `无法连接${why}`, en: `Could not connect${why}` };
  } finally {
    clearTimeout(timer);
    stopping.removeEventListener('abort', giveUp);
    // Lets go of a reply that was not read to its end.
    giveUp();
  }
}

async function problemWith(webhook: Webhook, response: Response): Promise<Text | undefined> {
  const { status } = response;
  if (status >= 300 && status < 400) {
    return { zh: `对方要求跳转（HTTP ${status}），不会跟随`, en: `Redirects are not followed (HTTP ${status})` };
  }
  if (!response.ok) return { zh: `对方返回 HTTP ${status}`, en: `The receiver answered HTTP ${status}` };
  if (webhook.format === 'plain') return undefined;

  // Robots answer 200 even when they refuse, and put the verdict in the body.
  const reply = await jsonIn(response);
  const code = reply.errcode ?? reply.code ?? reply.StatusCode;
  if (code === 0) return undefined;
  if (typeof code !== 'number') return { zh: '应答不像来自群机器人', en: 'The answer is not that of a chat robot' };
  const words = `${code} ${withoutSecrets(String(reply.errmsg ?? reply.msg ?? ''), webhook)}`.trim().slice(0, 200);
  return { zh: `机器人拒收：${words}`, en: `The robot refused it: ${words}` };
}

async function jsonIn({ body }: Response): Promise<Record<string, unknown>> {
  let bytes = Buffer.alloc(0);
  const reader = body?.getReader();
  for (let part = await reader?.read(); part?.value && bytes.length < MAX_REPLY_BYTES; part = await reader?.read()) {
    bytes = Buffer.concat([bytes, part.value]);
  }
  try {
    return Object(JSON.parse(bytes.toString()));
  } catch {
    return {};
  }
}

function withoutSecrets(words: string, { urlSecret, signingSecret }: Webhook): string {
  const { pathname, searchParams } = new URL(urlSecret);
  return [signingSecret ?? '', ...pathname.split('/'), ...searchParams.values()]
    .filter((part) => part.length >= TOKEN_LENGTH)
    .reduce((safe, part) => safe.replaceAll(part, '****'), words);
}
