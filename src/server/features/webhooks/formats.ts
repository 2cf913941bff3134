import { createHmac } from 'node:crypto';
import type { Row } from '../../platform/db/database';
import type { PostRequest } from '../../platform/outbox/post';
import type { Message } from '../../platform/outbox/tables';
import { type Audience, chatText, plainBody } from './wording';

const HEADERS = { 'content-type': 'application/json; charset=utf-8', 'user-agent': 'Homepile' };

/** A request in the webhook's format, signed for this moment. A plain one carries a single delivery. */
export function requestFor(
  { format, urlSecret, signingSecret: secret }: Row<'webhooks'>,
  deliveries: Message[],
  audience: Audience,
  nowMs: number,
): PostRequest {
  const url = new URL(urlSecret);
  const seconds = String(Math.floor(nowMs / 1000));
  if (format === 'plain') {
    const body = JSON.stringify(deliveries.map((delivery) => plainBody(delivery, audience))[0]);
    const signature = createHmac('sha256', secret ?? '')
      .update(`${seconds}.${body}`)
      .digest('hex');
    return {
      url,
      body,
      headers: { ...HEADERS, 'x-homepile-timestamp': seconds, 'x-homepile-signature': `sha256=${signature}` },
    };
  }

  const text = chatText(deliveries, audience);
  if (format === 'feishu') {
    // Unlike DingTalk, Feishu wants seconds, in the body, and signs an empty message with time and secret as the key.
    const signed = secret && {
      timestamp: seconds,
      sign: createHmac('sha256', `${seconds}\n${secret}`).digest('base64'),
    };
    return { url, headers: HEADERS, body: JSON.stringify({ ...(signed || {}), msg_type: 'text', content: { text } }) };
  }
  // WeCom has no signature: the key in its address is its only secret.
  if (format === 'dingtalk' && secret) {
    url.searchParams.set('timestamp', String(nowMs));
    url.searchParams.set('sign', createHmac('sha256', secret).update(`${nowMs}\n${secret}`).digest('base64'));
  }
  return { url, headers: HEADERS, body: JSON.stringify({ msgtype: 'text', text: { content: text } }) };
}
