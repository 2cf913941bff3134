import type { Text } from '../../contract/kernel/text';

/** A request that we turn down, with the reason in both languages. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly text: Text,
    /** `fields` puts messages at a form's fields; `stale` says that someone else edited first. */
    readonly extra: { fields?: Record<string, Text>; stale?: true; retryAfterS?: number } = {},
  ) {
    super(text.en);
  }
}

/** A refusal that a form shows at one field. */
export function fieldRefusal(field: string, text: Text, status = 400): Refusal {
  return new Refusal(status, text, { fields: { [field]: text } });
}

export function forbidden(): Refusal {
  return new Refusal(403, { zh: '没有权限执行此操作', en: 'You do not have permission to do this' });
}

/** Passes a record through, or answers 404 when there is none. */
export function found<Found>(record: Found | undefined): Found {
  if (record === undefined)
    throw new Refusal(404, { zh: '记录不存在或已被删除', en: 'This record does not exist, or was deleted' });
  return record;
}
