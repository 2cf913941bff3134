import type { RefusalReason } from '../../contract/kernel/refusal-reasons';
import type { Text } from '../../contract/kernel/text';

interface RefusalExtra {
  /** Messages for a form's fields. */
  fields?: Record<string, Text>;
  /** Someone else edited first. */
  stale?: true;
  retryAfterS?: number;
  /** Lets a sign-in go on with its second step. */
  ticket?: string;
  /** Why a token that was good is no longer. */
  endedBy?: string;
}

/** Something that we turn down: a request, a command for one pile of many, or a row of an import. */
export class Refusal extends Error {
  constructor(
    /** The HTTP status that says what kind of refusal it is. */
    readonly status: number,
    /** For programs, which get it as `data.reason`. A released code never changes; the text may. */
    readonly reason: RefusalReason,
    readonly text: Text,
    readonly extra: RefusalExtra = {},
  ) {
    super(text.en);
  }
}

/** A refusal that a form shows at one field. */
export function fieldRefusal(field: string, reason: RefusalReason, text: Text, status = 400): Refusal {
  return new Refusal(status, reason, text, { fields: { [field]: text } });
}

export function required(field: string): Refusal {
  return fieldRefusal(field, 'required', { zh: '不能为空', en: 'Cannot be empty' });
}

export function forbidden(): Refusal {
  return new Refusal(403, 'forbidden', { zh: '没有权限执行此操作', en: 'You do not have permission to do this' });
}

/** Passes a record through, or answers 404 when there is none. */
export function found<Found>(record: Found | undefined): Found {
  if (record !== undefined) return record;
  throw new Refusal(404, 'notFound', { zh: '记录不存在或已被删除', en: 'This record does not exist, or was deleted' });
}
/** Passes a record that a field refers to, or says at that field that there is none. */
export function referred<Found>(field: string, record: Found | undefined): Found {
  if (record === undefined)
    throw fieldRefusal(field, 'unknownRecord', { zh: '所选记录不存在', en: 'The chosen record does not exist' });
  return record;
}

export function expiredToken(): Refusal {
  return new Refusal(402, 'tokenExpired', { zh: '令牌已过期', en: 'The token has expired' });
}

export function codeNotSent(): Refusal {
  return new Refusal(502, 'codeNotSent', {
    zh: '验证码发送失败，请稍后再试',
    en: 'The code could not be sent. Try again later',
  });
}
