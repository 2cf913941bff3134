import type { Envelope } from '../../../contract/kernel/endpoint';
import type { RefusalReason } from '../../../contract/kernel/refusal-reasons';
import { config } from '../config';
import { useText } from './text';

export class ApiError extends Error {
  override name = 'ApiError';
  /** 0 when no reply came. */
  readonly status: number;
  /** The `data` of the refusal. */
  readonly data: unknown;
  /** What is wrong with each field, by dotted path. */
  readonly fields?: Record<string, string>;
  readonly reason?: RefusalReason;

  constructor(status: number, message: string, data?: unknown) {
    super(message);
    this.status = status;
    this.data = data;
    const refusal = data as Pick<ApiError, 'fields' | 'reason'> | null | undefined;
    this.fields = refusal?.fields;
    this.reason = refusal?.reason;
  }

  /** The server, or the way to it, is in trouble. That says nothing about the caller, and may pass. */
  get isPassing(): boolean {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

const ACCEPTED_STATUSES = [201, 202, 204];

function defaultMessage(status: number): string {
  const key = `status${status}`;
  return key in useText.wording.zh ? useText.now(key as 'status200') : useText.now('otherStatus', { status });
}

function parseObject(body: string): Record<string, unknown> | undefined {
  try {
    const parsed = JSON.parse(body);
    return parsed && typeof parsed === 'object' ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/** The envelope of a success; anything else is thrown. The body's `code` outranks a successful HTTP status. */
export function readReply(httpStatus: number, body: string): Envelope {
  const reply = parseObject(body);
  const httpOk = httpStatus >= 200 && httpStatus < 300;
  if (httpOk && !reply && httpStatus !== 204) throw new ApiError(httpStatus, useText.now('notJson'));

  const code = (httpOk ? (reply?.code ?? httpStatus) : httpStatus) as number | string;
  const status = config.successCodes.includes(code) ? 200 : Number(code);
  const msg = typeof reply?.msg === 'string' && reply.msg ? reply.msg : defaultMessage(status);
  const data = reply?.data ?? null;
  if (status === 200 || ACCEPTED_STATUSES.includes(status)) return { code: status, msg, data };
  throw new ApiError(status, msg, data);
}
