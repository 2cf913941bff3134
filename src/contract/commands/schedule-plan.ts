import * as z from 'zod';
import { numeric } from '../kernel/fields';
import { says } from '../kernel/text';

export const MAX_WINDOWS = 14;

const Clock = z
  .string()
  .refine(
    (value) => /^(([01]\d|2[0-3]):[0-5]\d|24:00)$/.test(value),
    says({ zh: '请按 23:00 的格式填写时间', en: 'Write the time like 23:00' }),
  );

/** No car charges on less than 6 A, which is 1.4 kW on one phase. */
const LimitKw = numeric(z.number().min(1.4).max(400));

const Weekdays = z.array(z.int().min(1).max(7)).min(1).max(7);

const Window = z.object({
  /** The days on which it opens; 1 is Monday. It may run past midnight, and equal ends mean 24 hours. */
  weekdays: Weekdays,
  from: Clock,
  to: Clock,
});

/** So many kWh by `readyBy` on these days, in the cheapest hours since `pluggedInBy`. */
export const TargetPlan = z.object({
  kind: z.literal('target'),
  energyKwh: numeric(z.number().min(1).max(300)),
  readyBy: Clock,
  pluggedInBy: Clock,
  weekdays: Weekdays,
  limitKw: LimitKw.nullish(),
});
export type TargetPlan = z.infer<typeof TargetPlan>;

/** When, and how fast, a pile may charge. `valley` follows the cheapest hours of the pile's tariff. */
export const SchedulePlan = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('valley'), limitKw: LimitKw.nullish() }),
  z.object({ kind: z.literal('weekly'), windows: z.array(Window).min(1).max(MAX_WINDOWS), limitKw: LimitKw.nullish() }),
  z.object({ kind: z.literal('limit'), limitKw: LimitKw }),
  TargetPlan,
]);
export type SchedulePlan = z.infer<typeof SchedulePlan>;

/** A schedule is `active` only once its pile has accepted it. */
export const SCHEDULE_STATUSES = ['pending', 'active', 'rejected', 'removing'] as const;
export type ScheduleStatus = (typeof SCHEDULE_STATUSES)[number];

/** Hours of the week, as replies carry them. */
export const Windows = z.array(z.object({ weekdays: z.array(z.int()), from: z.string(), to: z.string() }));
