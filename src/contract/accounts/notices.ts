import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { Instant, Nothing } from '../kernel/fields';

/** The two tabs of the bell: events in the fleet, and messages about the account itself. */
export const NOTICE_KINDS = ['notice', 'email'] as const;
export type NoticeKind = (typeof NOTICE_KINDS)[number];

export const Notice = z.object({
  id: z.int(),
  kind: z.enum(NOTICE_KINDS),
  /** HTML in the caller's language: escaped text, inside a link when there is somewhere to go. */
  notice: z.string(),
  /** The recipient's address, or empty. */
  email: z.string(),
  /** The sender's picture, or empty for the system's. */
  image: z.string(),
  at: Instant,
});
export type Notice = z.infer<typeof Notice>;

export const listNotices = endpoint({
  method: 'GET',
  path: '/notice/getList',
  summary: "The caller's notices, newest first",
  personal: true,
  returns: z.object({ list: z.array(Notice), total: z.int() }),
});

export const clearNotices = endpoint({
  method: 'POST',
  path: '/notice/clear',
  summary: "Empty the caller's notices",
  personal: true,
  returns: Nothing,
});
