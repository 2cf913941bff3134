import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { Id, Instant, Switch, text } from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';
import { PROTOCOLS } from '../piles/piles';

export const getPileAccess = endpoint({
  method: 'GET',
  path: '/pile/getAccess',
  summary: 'Where piles connect',
  access: 'read:pile',
  returns: z.object({
    /** A pile dials this, then a slash and its code. */
    ocppUrl: z.string(),
    /** The host and port for YKC piles. Null while YKC is off. */
    ykc: z.object({ host: z.string(), port: z.int() }).nullable(),
    /** True while no other machine can reach the server. */
    loopbackOnly: z.boolean(),
    /** The protocols that this server answers. */
    protocols: z.array(z.enum(PROTOCOLS)),
  }),
});

/** One exchange with a pile. */
export const PileMessage = z.object({
  id: z.int(),
  at: Instant,
  /** Who spoke first; `link` is a connection opening or closing. */
  direction: z.enum(['in', 'out', 'link']),
  action: z.string(),
  request: z.string().nullable(),
  reply: z.string().nullable(),
  /** Where it departed from its protocol, in the caller's language. */
  deviations: z.array(z.string()),
});

export type PileMessage = z.infer<typeof PileMessage>;

export const listPileMessages = endpoint({
  method: 'GET',
  path: '/pileMessage/getList',
  summary: "A pile's latest messages, newest first",
  access: 'read:pile',
  input: PageQuery.extend({ pileId: Id, action: text(50).optional(), deviant: Switch.optional() }),
  returns: pageOf(PileMessage),
});
