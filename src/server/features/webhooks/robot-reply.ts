import type { Text } from '../../../contract/kernel/text';
import type { Row } from '../../platform/db/database';

/** Parts of an address that are this long may be a token. */
const TOKEN_LENGTH = 8;

/** Chat robots answer 200 even when they refuse a message, and put their verdict in the body. */
export function problemInRobotReply(webhook: Row<'webhooks'>, body: string): Text | undefined {
  const reply = fieldsIn(body);
  const code = reply.errcode ?? reply.code ?? reply.StatusCode;
  if (code === 0) return undefined;
  if (typeof code !== 'number') return { zh: '应答不像来自群机器人', en: 'The answer is not that of a chat robot' };
  const words = `${code} ${withoutSecrets(String(reply.errmsg ?? reply.msg ?? ''), webhook)}`.trim().slice(0, 200);
  return { zh: `机器人拒收：${words}`, en: `The robot refused it: ${words}` };
}

function fieldsIn(json: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(json));
  } catch {
    return {};
  }
}

function withoutSecrets(words: string, { urlSecret, signingSecret }: Row<'webhooks'>): string {
  const { pathname, searchParams } = new URL(urlSecret);
  return [signingSecret ?? '', ...pathname.split('/'), ...searchParams.values()]
    .filter((part) => part.length >= TOKEN_LENGTH)
    .reduce((safe, part) => safe.replaceAll(part, '****'), words);
}
