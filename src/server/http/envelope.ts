import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Envelope } from '../../contract/kernel/endpoint';
import { inLanguage } from '../../contract/kernel/field-faults';
import type { RefusalReason } from '../../contract/kernel/refusal-reasons';
import type { Language, Text } from '../../contract/kernel/text';
import { maskTexts } from '../kernel/masking';
import { Refusal } from '../kernel/refusal';
import { isOutage } from '../platform/db/outage';
import { maskPhonesIn } from '../platform/phones';

/** Chinese, unless the caller's first choice is English. */
export function languageOf(request: FastifyRequest): Language {
  return /^\s*en\b/i.test(request.headers['accept-language'] ?? '') ? 'en' : 'zh';
}

export function sendEnvelope(reply: FastifyReply, code: number, text: Text, data: unknown): FastifyReply {
  const envelope: Envelope = { code, msg: maskPhonesIn(text[languageOf(reply.request)]), data };
  return reply.code(code).header('cache-control', 'no-store').send(envelope);
}

export function sendRefusal(reply: FastifyReply, { status, reason, text, extra }: Refusal): FastifyReply {
  const fields = extra.fields && inLanguage(extra.fields, languageOf(reply.request));
  if (extra.retryAfterS) reply.header('retry-after', extra.retryAfterS);
  return sendEnvelope(reply, status, text, { reason, ...extra, fields: maskTexts(fields) });
}

const BY_STATUS: Record<number, [RefusalReason, Text]> = {
  413: ['tooLarge', { zh: '请求内容过大', en: 'The request is too large' }],
  415: [
    'unreadableRequest',
    { zh: '不支持此内容类型，请使用 JSON 或表单', en: 'This content type is not supported: send JSON or a form' },
  ],
  429: ['tooManyAttempts', { zh: '请求过于频繁，请稍后再试', en: 'Too many requests: try again later' }],
};

/** Gives any error words that a person can read. The detail of an unexpected one stays in the server's log. */
export function toRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (isOutage(error)) {
    return new Refusal(503, 'storeDown', {
      zh: '数据库暂时不可用或磁盘已满，请稍后重试',
      en: 'The database is down or its disk is full: try again later',
    });
  }
  const status = (error as { statusCode?: number } | null)?.statusCode ?? 500;
  if (status >= 500 || status < 400) {
    return new Refusal(500, 'serverError', { zh: '服务器出错，请稍后重试', en: 'The server failed: try again later' });
  }
  const [reason, text] = BY_STATUS[status] ?? [
    'unreadableRequest',
    { zh: '无法解析请求', en: 'The request cannot be read' },
  ];
  return new Refusal(status, reason, text);
}
