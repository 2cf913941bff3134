import { createHmac } from 'node:crypto';
import type { Row } from '../../platform/db/database';
import { type Audience, chatText, plainBody } from './wording';

export interface Posting {
  url: URL;
  headers?: Record<string, string>;
  body: string;
}

/** A request in the webhook's format, signed for this moment. A plain one carries a single delivery. */
export function postingFor(
  { format, urlSecret, signingSecret: secret }: Row<'webhooks'>,
  deliveries: Row<'webhookDeliveries'>[],
  audience: Audience,
  nowMs: number,
): Posting {
  const url = new URL(urlSecret);
  const seconds = String(Math.floor(nowMs / 1000));
  if (format === 'plain') {
    const body = JSON.stringify(deliveries.map((delivery) => plainBody(delivery, audience))[0]);
    const signature = createHmac('sha256', secret ?? '')
      .update(`${seconds}.${body}`)
      .digest('hex');
    return { url, body, headers: { 'x-homepile-timestamp': seconds, 'x-homepile-signature': `sha256=${signature}` } };
  }

  const text = chatText(deliveries, audience);
  if (format === 'feishu') {
    // Unlike DingTalk: seconds, in the body, and the joined text is the key of an empty message.
    const signed = secret && {
      timestamp: seconds,
      sign: createHmac('sha256', `${seconds}\n${secret}`).digest('base64'),
    };
    return { url, body: JSON.stringify({ ...(signed || {}), msg_type: 'text', content: { text } }) };
  }
  // WeCom has no signature: the key in its address is its only secret.
  if (format === 'dingtalk' && secret) {
    url.searchParams.set('timestamp', String(nowMs));
    url.searchParams.set('sign', createHmac('sha256', secret).update(`${nowMs}\n${secret}`).digest('base64'));
  }
  return { url, body: JSON.stringify({ msgtype: 'text', text: { content: text } }) };
}
