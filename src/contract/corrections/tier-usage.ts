import * as z from 'zod';
import { endpoint } from '../kernel/endpoint';
import { folded, Id, numeric, Reason } from '../kernel/fields';
import { PageQuery, pageOf } from '../kernel/paging';
import { says } from '../kernel/text';
import { MAX_TIER_KWH } from '../tariffs/rates';
import { Effect, Shown } from './effect';

export const TierUsage = z.object({
  /** The cycle as a number, such as 2026 or 202603. */
  id: z.int(),
  /** A year, '2026', or a month, '2026-03'. */
  cycle: z.string(),
  /** Counted before the pile's first order of the cycle. */
  openingWh: z.int(),
  /** Of the pile's finished orders that started in the cycle, whatever their tariff. */
  chargedWh: z.int(),
  usedWh: z.int(),
  surchargeFen: z.int(),
});
export type TierUsage = z.infer<typeof TierUsage>;

export const listTierUsage = endpoint({
  method: 'GET',
  path: '/tierUsage/getList',
  summary:
    "List a pile's usage, newest first: in the cycles that were billed under tiers or have an opening usage, and in its tariff's present one",
  access: 'read:order',
  input: PageQuery.extend({ pileId: Id }),
  returns: pageOf(TierUsage),
  dependsOn: ['order', 'tariff', 'pile'],
});

const Opening = z.object({
  pileId: Id,
  cycle: folded(7).refine(
    (cycle) => /^20\d\d(-(0[1-9]|1[0-2]))?$/.test(cycle),
    says({ zh: '须为年份或月份，如 2026 或 2026-03', en: 'Must be a year or a month, such as 2026 or 2026-03' }),
  ),
  openingWh: numeric(
    z
      .int()
      .min(0)
      .max(MAX_TIER_KWH * 1000),
  ),
  reason: Reason,
});

export const previewOpeningUsage = endpoint({
  method: 'POST',
  path: '/tierUsage/previewOpening',
  summary: 'What another opening usage would change. Nothing is stored',
  access: 'correct:order',
  input: Opening,
  returns: Effect,
});

export const setOpeningUsage = endpoint({
  method: 'POST',
  path: '/tierUsage/setOpening',
  summary:
    "Set or mend a pile's opening usage in a year (for yearly tiers) or a month (for monthly ones), and reprice its orders in it",
  access: 'correct:order',
  input: Opening.extend(Shown.shape),
  returns: Effect,
});
