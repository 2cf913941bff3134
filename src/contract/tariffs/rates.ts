import * as z from 'zod';
import { BANDS, type CoverageFault, coverageFaults, seasonsOverlap } from '../../pricing/tariff';
import { folded, Instant, numeric, requiredText } from '../kernel/fields';
import { says, type Text } from '../kernel/text';

/** Yuan per kWh, as decimal text. A JSON number is read as it is written. */
export const Price = z.preprocess(
  (value) => (typeof value === 'number' ? String(value) : value),
  folded(20).refine(
    (price) => /^\d{1,2}(\.\d{1,5})?$/.test(price),
    says({ zh: '须为小于 100 的金额，最多 5 位小数', en: 'Must be an amount below 100, with up to 5 decimals' }),
  ),
) as z.ZodType<string, string>;

export const Clock = folded(5)
  .overwrite((clock) => clock.padStart(5, '0'))
  .refine((clock) => /^(([01]\d|2[0-3]):[0-5]\d|24:00)$/.test(clock), {
    ...says({ zh: '须为时间，如 07:00', en: 'Must be a time such as 07:00' }),
    abort: true,
  });

/** Checked in a leap year, so that 02-29 is a date. */
const MonthDay = folded(5).refine((monthDay) => z.iso.date().safeParse(`2024-${monthDay}`).success, {
  ...says({ zh: '须为月-日，如 07-15', en: 'Must be a month and day such as 07-15' }),
  abort: true,
});

export function describeCoverage(faults: CoverageFault[]): Text {
  const say = (gap: string, overlap: string): string[] =>
    faults.map(({ kind, from, to }) => `${from}-${to} ${kind === 'gap' ? gap : overlap}`);
  return {
    zh: say('没有时段覆盖', '被多个时段覆盖').join('；'),
    en: say('is in no period', 'is in more than one period').join('; '),
  };
}

const Period = z.object({ band: z.enum(BANDS), from: Clock, to: Clock, price: Price, serviceFee: Price.optional() });

export const Periods = z
  .array(Period)
  .min(1)
  .max(96, { abort: true })
  .superRefine((periods, context) => {
    const faults = coverageFaults(periods);
    if (faults.length) context.addIssue({ code: 'custom', ...says(describeCoverage(faults)) });
  });

export const Seasons = z
  .array(z.object({ name: requiredText(30), from: MonthDay, to: MonthDay, periods: Periods }))
  .max(24, { abort: true })
  .superRefine((seasons, context) => {
    seasons.forEach((season, index) => {
      const other = seasons.slice(0, index).find((earlier) => seasonsOverlap(earlier, season));
      if (!other) return;
      const dates = `${other.from} – ${other.to}`;
      context.addIssue({
        code: 'custom',
        path: [index, 'from'],
        ...says({ zh: `与“${other.name}”（${dates}）重叠`, en: `Overlaps "${other.name}" (${dates})` }),
      });
    });
  });

export const MAX_TIER_STEPS = 5;
export const MAX_TIER_SEASONS = 4;
export const MAX_TIER_KWH = 1_000_000;

const TierCycle = z.enum(['month', 'year']);

const TierSteps = z
  .array(
    z.strictObject({
      aboveKwh: numeric(z.int().min(1).max(MAX_TIER_KWH)),
      extra: Price,
      extraByBand: z.partialRecord(z.enum(BANDS), Price).optional(),
    }),
  )
  .min(1)
  .max(MAX_TIER_STEPS, { abort: true })
  .superRefine((steps, context) => {
    steps.forEach(({ aboveKwh }, index) => {
      const lowerKwh = steps[index - 1]?.aboveKwh ?? 0;
      if (!index || aboveKwh > lowerKwh) return;
      context.addIssue({
        code: 'custom',
        path: [index, 'aboveKwh'],
        ...says({ zh: `须大于上一档的 ${lowerKwh}`, en: `Must be above the step before, ${lowerKwh}` }),
      });
    });
  });

const TierSeasons = z
  .array(
    z.strictObject({
      months: z
        .array(numeric(z.int().min(1).max(12)))
        .min(1)
        .max(12),
      steps: TierSteps,
    }),
  )
  .max(MAX_TIER_SEASONS, { abort: true })
  .superRefine((seasons, context) => {
    seasons.forEach(({ months }, index) => {
      const taken = months.find((month) => seasons.slice(0, index).some((earlier) => earlier.months.includes(month)));
      if (!taken) return;
      context.addIssue({
        code: 'custom',
        path: [index, 'months'],
        ...says({ zh: `${taken} 月已属于另一个季节`, en: `Month ${taken} is already in another season` }),
      });
    });
  });

/** Strict, because a misspelt field that was dropped would make wrong bills. */
export const Tiers = z.strictObject({ cycle: TierCycle, steps: TierSteps, seasons: TierSeasons.optional() });

/** Stored prices, as replies carry them. */
const StoredPeriods = z.array(
  z.object({
    band: z.enum(BANDS),
    from: z.string(),
    to: z.string(),
    price: z.string(),
    serviceFee: z.string().optional(),
  }),
);

const StoredSteps = z.array(
  z.object({
    aboveKwh: z.int(),
    extra: z.string(),
    extraByBand: z.partialRecord(z.enum(BANDS), z.string()).optional(),
  }),
);

export const StoredTiers = z.object({
  cycle: TierCycle,
  steps: StoredSteps,
  seasons: z.array(z.object({ months: z.array(z.int()), steps: StoredSteps })).optional(),
});

export const StoredRates = z.object({
  periods: StoredPeriods,
  seasons: z.array(z.object({ name: z.string(), from: z.string(), to: z.string(), periods: StoredPeriods })),
  tiers: StoredTiers.optional(),
});

const BandPrice = z.object({ band: z.enum(BANDS), price: z.string(), serviceFee: z.string() });

export const BillLine = BandPrice.extend({
  energyWh: z.int(),
  electricityFen: z.int(),
  serviceFen: z.int(),
  amountFen: z.int(),
  /**
   * Set on a surcharge line: its tier, from 2, and the energy of its band that falls in it. The band's own lines
   * already count that energy, so here `energyWh` is 0. `price` and `electricityFen` are the surcharge's.
   */
  tier: z.int().nullable(),
  tierWh: z.int().nullable(),
});
export type BillLine = z.infer<typeof BillLine>;

/** A stretch of a charge at one price. */
export const BandSpan = BandPrice.extend({ from: Instant, to: Instant });
export type BandSpan = z.infer<typeof BandSpan>;
