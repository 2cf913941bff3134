import type * as z from 'zod';
import type { Access } from './access';

/** One API call. The server validates, guards and documents from it, and the console's client is typed by it. */
export interface Endpoint<
  Input extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
  Who extends Access = Access,
> {
  method: 'GET' | 'POST';
  /** Under `/api`. Its first segment is its topic in live hints. */
  path: `/${string}`;
  /** Other paths that give the same answer. */
  aliases?: `/${string}`[];
  summary: string;
  access: Who;
  /** The query of a GET, or the body of a POST. */
  input?: Input;
  /** The `data` of the reply. Fields that it does not name are never sent. */
  returns: Output;
  /** The body is multipart, with a file in the field `file` beside these other fields. Read it with the call's `upload()`. */
  upload?: { maxBytes: number; fields?: z.ZodObject };
  /** The reply is a file of one of these media types, in place of the envelope. Answer with a `Download`. */
  download?: string[];
  /** It takes much time or memory, so an account may have only a few such calls under way. */
  heavy?: boolean;
  /** Only a person may call it: an API key is refused. */
  personal?: boolean;
  /** Its action refuses an account that sees only some departments, so the console offers it to no such account. */
  wholeScope?: boolean;
  /** The reply's fields, at any depth, that leave unmasked. Phones and addresses in all others are masked. */
  unmasked?: string[];
  /** 200 unless given. */
  status?: number;
  /** Topics besides its own whose changes make this answer stale. */
  dependsOn?: string[];
}

/** Declares an endpoint. Without `access` it is for signed-in accounts that have a role. */
export function endpoint<Output extends z.ZodType, Input extends z.ZodType = z.ZodVoid, Who extends Access = 'member'>(
  spec: Omit<Endpoint<Input, Output, Who>, 'access'> & { access?: Who },
): Endpoint<Input, Output, NoInfer<Who>> {
  return { ...spec, access: spec.access ?? ('member' as Who) };
}

export type InputOf<E extends Endpoint> = z.input<NonNullable<E['input']>>;
/** An endpoint's input once it is validated. */
export type Given<E extends Endpoint> = z.output<NonNullable<E['input']>>;
export type OutputOf<E extends Endpoint> = z.output<E['returns']>;

/** Every reply. A refusal has a code in `data.reason` and may have `data.fields`, a message by dotted field path. */
export interface Envelope<Data = unknown> {
  code: number;
  msg: string;
  data: Data;
}

/** One event of `GET /api/events`: these topics changed, so fetch them again. */
export interface LiveHint {
  topics: string[];
}

export function topicOf({ path }: { path: string }): string {
  return path.split('/')[1] ?? '';
}

/** How long ago the person last touched the console. A call without it counts as activity. */
export const IDLE_HEADER = 'x-idle-seconds';
