import { z } from 'zod';
import { endpoint } from '../kernel/endpoint';
import { Day, Id, Instant, text } from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';
import type { Text } from '../kernel/text';

export const START_REFUSALS = {
  unknownCard: { zh: '卡未登记', en: 'The card is not registered' },
  blockedCard: { zh: '卡已停用', en: 'The card is blocked' },
  expiredCard: { zh: '卡已过期', en: 'The card has expired' },
  notShared: {
    zh: '是别人的卡，此桩没有共享给持卡人',
    en: "It is someone else's card, and the pile is not shared with them",
  },
  outsideHours: { zh: '不在共享的时段内', en: 'It is outside the shared hours' },
  unpaid: { zh: '邻居的欠费超过了上限', en: 'The guest owes more than their limit' },
  cardNeeded: { zh: '没有刷卡，而此桩未开启即插即充', en: 'No card was shown, and plug and charge is off' },
  startExpired: { zh: '远程启动已过期或已用过', en: 'The remote start had expired, or was used up' },
  locked: { zh: '此桩已被锁定', en: 'The pile is locked' },
  retired: { zh: '此桩已退役', en: 'The pile has been retired' },
} satisfies Record<string, Text>;
export type StartRefusal = keyof typeof START_REFUSALS;
export const StartRefusal = z.enum(Object.keys(START_REFUSALS) as [StartRefusal]);

export const RefusedStart = z.object({
  id: z.int(),
  pileId: z.int(),
  pileCode: z.string(),
  /** Null when no card was shown. */
  tag: z.string().nullable(),
  reason: StartRefusal,
  at: Instant,
});
export type RefusedStart = z.infer<typeof RefusedStart>;

export const listRefusedStarts = endpoint({
  method: 'GET',
  path: '/refusedStart/getList',
  summary: 'List the starts that were turned away, newest first. Each pile keeps its last 100',
  access: 'read:pile',
  input: PageQuery.extend({
    pileId: Id.optional(),
    pileCode: text(48).optional(),
    tag: text(36).optional(),
    reason: StartRefusal.optional(),
    from: Day.optional(),
    to: Day.optional(),
  }),
  returns: pageOf(RefusedStart),
});
