import { unescape as percentDecoded } from 'node:querystring';
import type { Text } from '../../../contract/kernel/text';

const MAX_REPLY_BYTES = 16_384;

export interface PostRequest {
  url: URL | string;
  headers: Record<string, string>;
  body: string;
}

interface PostOptions {
  timeoutMs: number;
  stopping?: AbortSignal;
  /** For a receiver that may refuse in the body of a 2xx reply. Returns the problem, if the body shows one. */
  checkReply?: ((body: string) => Text | undefined) | undefined;
}

/**
 * Posts once, to this address only: a redirect is a failure. Channels send with it, and so does a caller whose
 * message must go now or not at all, such as a phone code.
 * Resolves to why the receiver did not take it, in words that hold no secret, or to undefined when it did.
 */
export async function post(
  { url, headers, body }: PostRequest,
  { timeoutMs, stopping, checkReply }: PostOptions,
): Promise<Text | undefined> {
  const [target, login] = withLoginApart(url);
  const attempt = new AbortController();
  const abort = (): void => attempt.abort();
  const timer = setTimeout(abort, timeoutMs);
  stopping?.addEventListener('abort', abort);
  try {
    const response = await fetch(target, {
      method: 'POST',
      headers: { ...login, ...headers },
      body,
      redirect: 'manual',
      signal: attempt.signal,
    });
    return response.ok ? checkReply?.(await startOfBody(response)) : problemWithStatus(response.status);
  } catch (error) {
    if (attempt.signal.aborted) return { zh: '对方未及时应答', en: 'The receiver did not answer in time' };
    // Only the error's code is shown, because its message may quote the address.
    const code = (error as { cause?: { code?: unknown } }).cause?.code;
    const why = typeof code === 'string' ? ` (${code})` : '';
    return { zh: `无法连接${why}`, en: `Could not connect${why}` };
  } finally {
    clearTimeout(timer);
    stopping?.removeEventListener('abort', abort);
    // Frees the connection of a reply that was not read to its end.
    abort();
  }
}

/** `fetch` refuses an address with a user and password in it, so they go as Basic authorization, as curl sends them. */
function withLoginApart(url: URL | string): [URL, Record<string, string>] {
  const { username, password } = new URL(url);
  const login = Buffer.from(`${percentDecoded(username)}:${percentDecoded(password)}`).toString('base64');
  const target = Object.assign(new URL(url), { username: '', password: '' });
  return [target, username || password ? { authorization: `Basic ${login}` } : {}];
}

function problemWithStatus(status: number): Text {
  return status >= 300 && status < 400
    ? { zh: `对方要求跳转（HTTP ${status}），不会跟随`, en: `Redirects are not followed (HTTP ${status})` }
    : { zh: `对方返回 HTTP ${status}`, en: `The receiver answered HTTP ${status}` };
}

async function startOfBody({ body }: Response): Promise<string> {
  let bytes = Buffer.alloc(0);
  const reader = body?.getReader();
  for (let part = await reader?.read(); part?.value && bytes.length < MAX_REPLY_BYTES; part = await reader?.read()) {
    bytes = Buffer.concat([bytes, part.value]);
  }
  return bytes.toString();
}
